target_sources(jtg_runtime_code PRIVATE Discovery.cpp Explain.cpp Scores.cpp Selector.cpp)
