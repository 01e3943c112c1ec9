find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_executable(jtg
  Choice.cpp
  Compile.cpp
  Devices.cpp
  Dtype.cpp
  Extensions.cpp
  Inspect.cpp
  Invocation.cpp
  Journal.cpp
  Main.cpp
  Npy.cpp
  Run.cpp
  Timing.cpp
  Values.cpp)
target_link_libraries(jtg PRIVATE jtg_runtime CLI11::CLI11 nlohmann_json::nlohmann_json)
