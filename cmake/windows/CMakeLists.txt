# Builds jtg.dll from the sources of the Linux library. JtgWindows.cmake drives it.

cmake_minimum_required(VERSION 3.25)
project(jtg VERSION ${JTG_VERSION} LANGUAGES CXX)

# The folders below name their headers from the repository's root.
get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)
include(${PROJECT_SOURCE_DIR}/cmake/JtgOptions.cmake)
add_compile_definitions(WIN32_LEAN_AND_MEAN)

# These headers serve any system, but lie among those of glibc, which must stay out of sight.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(folder CL nlohmann spirv vk_video vulkan)
  find_path(JTG_HEADERS_${folder} ${folder} PATHS /usr/local/include /usr/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${JTG_HEADERS_${folder}}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
# OpenCL's headers want only the vector types from it, and MinGW's clashes with clang's <cpuid.h>.
file(CONFIGURE OUTPUT ${headers}/intrin.h CONTENT "#include <emmintrin.h>\n")
include_directories(SYSTEM ${headers})
find_package(nlohmann_json 3.11 REQUIRED PATHS ${JTG_HEADERS_nlohmann}/..)
set_target_properties(nlohmann_json::nlohmann_json PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")

# CMake would use --push-state, which lld lacks for Windows.
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE
  LINKER:--whole-archive <LINK_ITEM> LINKER:--no-whole-archive)
add_subdirectory(${PROJECT_SOURCE_DIR}/runtime runtime EXCLUDE_FROM_ALL)
add_subdirectory(${PROJECT_SOURCE_DIR}/java/native native)

# Most folders need these.
target_precompile_headers(jtg_files PRIVATE
  <algorithm> <chrono> <filesystem> <fstream> <functional> <future> <map> <set> <sstream> <variant>
  <nlohmann/json.hpp>)
foreach(target jtg_bundle jtg_jni jtg_runtime_code jtg_values)
  target_precompile_headers(${target} REUSE_FROM jtg_files)
endforeach()

set_target_properties(jtg_jni PROPERTIES VISIBILITY_INLINES_HIDDEN ON PREFIX "" OUTPUT_NAME jtg)
target_link_options(jtg_jni PRIVATE -s LINKER:--gc-sections,--no-insert-timestamp)

# For test/windows.
add_library(nvcuda SHARED EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/test/runtime/MockCuda.cpp)
set_target_properties(nvcuda PROPERTIES PREFIX "")
