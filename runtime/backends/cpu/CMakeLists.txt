target_sources(jtg_runtime_code PRIVATE
  Device.cpp
  Driver.cpp
  Function.cpp
  Job.cpp
  Memory.cpp
  Processor.cpp
  Program.cpp
  ThreadPool.cpp
  Totals.cpp)

# The pool's threads never end, so their code must stay. On Windows, the library pins itself.
target_link_options(jtg_runtime_code INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
