target_sources(jtg_runtime PRIVATE Json.cpp Records.cpp)
