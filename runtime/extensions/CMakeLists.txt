target_sources(jtg_runtime_code PRIVATE
  Feedback.cpp
  Harness.cpp
  HostMemory.cpp
  Process.cpp
  Synthetic.cpp)
