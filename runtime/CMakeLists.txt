find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)

# Only what include/jtg marks JTG_API leaves the shared library.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(platform)

# The bundle format and the registry of extensions, which the compiler shares.
add_library(jtg_bundle STATIC
  bundle/Bundle.cpp
  bundle/Encoding.cpp
  bundle/SpellSteps.cpp
  bundle/Tolerance.cpp
  bundle/Validate.cpp
  registry/Registry.cpp
  support/Error.cpp)
target_link_libraries(jtg_bundle PRIVATE jtg_platform nlohmann_json::nlohmann_json ZLIB::ZLIB)

# Whole files, which every program writes through.
add_library(jtg_files STATIC support/Files.cpp)

# Values as text, which the command line shares.
add_library(jtg_values STATIC values/Values.cpp)
target_link_libraries(jtg_values PRIVATE nlohmann_json::nlohmann_json)

# Drivers are opened at run time, so it links none. The jar and the wheel link these objects again.
add_library(jtg_runtime_code OBJECT support/Store.cpp support/Supervision.cpp)
target_link_libraries(jtg_runtime_code PRIVATE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,jtg_bundle>" jtg_files jtg_platform jtg_values
  nlohmann_json::nlohmann_json ZLIB::ZLIB)

add_subdirectory(api)
add_subdirectory(backends)
add_subdirectory(extensions)
add_subdirectory(launch)
add_subdirectory(memory)
add_subdirectory(observe)
add_subdirectory(planning)
add_subdirectory(recording)
add_subdirectory(selection)
add_subdirectory(session)
add_subdirectory(testing)
add_subdirectory(tokens)

jtg_compile_by_folder(jtg_bundle)
jtg_compile_by_folder(jtg_runtime_code)

add_library(jtg_runtime SHARED)
target_link_libraries(jtg_runtime PRIVATE jtg_runtime_code)
target_link_options(jtg_runtime PRIVATE LINKER:--exclude-libs,libmd.a:libz.a)
