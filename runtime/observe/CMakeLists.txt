target_sources(jtg_runtime_code PRIVATE Json.cpp Records.cpp)
