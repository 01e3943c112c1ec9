target_sources(jtg_runtime_code PRIVATE
  InPlace.cpp
  Pool.cpp
  Staging.cpp
  Transfers.cpp)
