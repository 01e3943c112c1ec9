target_sources(jtg_runtime_code PRIVATE
  Journal.cpp
  Json.cpp)
