target_sources(jtg_runtime_code PRIVATE
  Device.cpp
  Driver.cpp
  Memory.cpp
  Modules.cpp
  Program.cpp
  Queue.cpp
  Texture.cpp)
