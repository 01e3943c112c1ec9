target_sources(jtg_runtime_code PRIVATE
  Device.cpp
  Driver.cpp
  Modules.cpp
  Program.cpp
  Texture.cpp)
