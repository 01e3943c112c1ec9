# Settings that every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
# An install can move. LLVM's folder is off the loader's path, so it is kept.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
add_compile_definitions(JTG_VERSION="${PROJECT_VERSION}")

# Public headers are "jtg/X.h"; the rest are named from the repository's root.
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})

include(${CMAKE_CURRENT_LIST_DIR}/JtgUnity.cmake)

# Static, so that a host need not have it.
set(ZLIB_USE_STATIC_LIBS ON)
