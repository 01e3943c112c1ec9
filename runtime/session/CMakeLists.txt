target_sources(jtg_runtime_code PRIVATE
  Event.cpp
  Faults.cpp
  ImageMemory.cpp
  Lifetimes.cpp
  LoadedKernel.cpp
  OpenDevice.cpp
  Printf.cpp
  Records.cpp
  Session.cpp)
