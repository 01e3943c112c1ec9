target_sources(jtg_runtime_code PRIVATE
  Buffer.cpp
  Context.cpp
  Diagnose.cpp
  Image.cpp
  Launch.cpp)
