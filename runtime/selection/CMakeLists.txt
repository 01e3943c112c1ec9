target_sources(jtg_runtime PRIVATE Discovery.cpp Explain.cpp Scores.cpp Selector.cpp)
