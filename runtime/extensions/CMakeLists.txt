target_sources(jtg_runtime PRIVATE
  Feedback.cpp
  Harness.cpp
  HostMemory.cpp
  Process.cpp
  Synthetic.cpp)
