target_sources(jtg_runtime_code PRIVATE
  Api.cpp
  Connection.cpp
  Device.cpp
  Driver.cpp
  Hardware.cpp
  Program.cpp
  Queue.cpp
  Shader.cpp
  Texture.cpp)
