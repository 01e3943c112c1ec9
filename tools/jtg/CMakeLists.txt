find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
# Static, so that a GPU host need not have them.
find_library(JTG_JPEG_LIBRARY libjpeg.a REQUIRED)
find_library(JTG_PNG_LIBRARY libpng16.a REQUIRED)

add_library(jtg_cli OBJECT
  Choice.cpp
  Compile.cpp
  Devices.cpp
  Extensions.cpp
  Fixtures.cpp
  Inspect.cpp
  Invocation.cpp
  Journal.cpp
  JUnit.cpp
  Main.cpp
  Record.cpp
  Run.cpp
  Testing.cpp
  Timing.cpp
  files/Dtype.cpp
  files/Images.cpp
  files/Jpeg.cpp
  files/Npy.cpp
  files/Png.cpp
  files/StoredNumber.cpp
  files/Values.cpp)
jtg_compile_by_folder(jtg_cli)
target_link_libraries(jtg_cli PRIVATE
  jtg_files jtg_flags jtg_platform jtg_values CLI11::CLI11 nlohmann_json::nlohmann_json
  ${JTG_JPEG_LIBRARY} ${JTG_PNG_LIBRARY} ${JTG_ZIP_LIBRARY} ZLIB::ZLIB)

add_executable(jtg)
target_link_libraries(jtg PRIVATE jtg_cli jtg_runtime)

# The same, with the runtime inside, for the wheel.
if(JTG_BUILD_COMPILER OR JTG_BUILD_PYTHON)
  add_executable(jtg-static)
  target_link_libraries(jtg-static PRIVATE jtg_cli jtg_runtime_code)
  jtg_embeds_runtime(jtg-static)
  set_target_properties(jtg-static PROPERTIES ENABLE_EXPORTS ON
    OUTPUT_NAME jtg RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
endif()
