target_sources(jtg_runtime_code PRIVATE
  Feedback.cpp
  HostMemory.cpp
  Process.cpp
  Providers.cpp)
