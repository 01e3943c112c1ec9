find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
# Static, so that a GPU host need not have them.
find_library(JTG_PNG_LIBRARY libpng16.a REQUIRED)

add_executable(jtg
  Choice.cpp
  Compile.cpp
  Devices.cpp
  Dtype.cpp
  Extensions.cpp
  Fixtures.cpp
  Images.cpp
  Inspect.cpp
  Invocation.cpp
  Journal.cpp
  JUnit.cpp
  Main.cpp
  Npy.cpp
  Png.cpp
  Record.cpp
  Run.cpp
  Testing.cpp
  Timing.cpp
  Values.cpp)
target_link_libraries(jtg PRIVATE
  jtg_files jtg_runtime jtg_values CLI11::CLI11 nlohmann_json::nlohmann_json
  ${JTG_PNG_LIBRARY} ${JTG_ZIP_LIBRARY} ZLIB::ZLIB)
