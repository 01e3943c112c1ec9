target_sources(jtg_runtime_code PRIVATE
  Backend.cpp
  CpuDrivers.cpp
  HostRoom.cpp)
