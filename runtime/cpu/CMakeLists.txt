target_sources(jtg_runtime_code PRIVATE
  Device.cpp
  Driver.cpp
  Function.cpp
  Job.cpp
  Memory.cpp
  Processor.cpp
  Program.cpp
  Quota.cpp
  ThreadPool.cpp
  Totals.cpp)

# The pool's threads never end, so their code must stay.
target_link_options(jtg_runtime_code INTERFACE LINKER:-z,nodelete)
