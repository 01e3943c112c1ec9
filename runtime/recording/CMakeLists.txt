target_sources(jtg_runtime_code PRIVATE
  Fuser.cpp
  Script.cpp)
