target_sources(jtg_runtime_code PRIVATE
  Guard.cpp
  ImageShape.cpp
  Mapping.cpp
  PiecePlan.cpp
  Tuning.cpp)
