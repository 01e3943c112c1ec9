find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)

# Only what include/jtg marks JTG_API leaves the shared library.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The bundle format alone, for the compiler.
add_library(jtg_bundle STATIC
  bundle/Bundle.cpp
  bundle/Encoding.cpp
  bundle/Error.cpp
  bundle/Validate.cpp)
target_link_libraries(jtg_bundle PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
