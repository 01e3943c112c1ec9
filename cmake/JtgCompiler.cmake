# Finds LLVM and MLIR, and defines how the compiler's libraries are built.

find_program(JTG_LLVM_CONFIG llvm-config-22 REQUIRED)
execute_process(COMMAND ${JTG_LLVM_CONFIG} --prefix
  OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(MLIR 22.1 REQUIRED CONFIG HINTS ${llvm_prefix}/lib/cmake/mlir)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

add_library(jtg_mlir INTERFACE)
target_include_directories(jtg_mlir SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(jtg_mlir INTERFACE MLIR LLVM)
# The compiler's time goes into MLIR and LLVM, so its own code gains little from -O2.
target_compile_options(jtg_mlir INTERFACE -O1)

# Parsing MLIR's headers is nine tenths of a file's compile time; do it once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Precompiled.cpp CONTENT "")
add_library(jtg_pch OBJECT ${PROJECT_BINARY_DIR}/generated/Precompiled.cpp)
target_link_libraries(jtg_pch PRIVATE jtg_mlir)
target_precompile_headers(jtg_pch PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# jtg_compiler_library(NAME [SHARED] SOURCES a.cpp... [LINKS target...])
function(jtg_compiler_library name)
  cmake_parse_arguments(arg "SHARED" "" "SOURCES;LINKS" ${ARGN})
  set(BUILD_SHARED_LIBS ${arg_SHARED})
  add_library(${name} ${arg_SOURCES})
  # With no macro of its own, a shared library's flags match the precompiled header's.
  set_target_properties(${name} PROPERTIES DEFINE_SYMBOL "")
  target_link_libraries(${name} PUBLIC $<BUILD_INTERFACE:jtg_mlir> ${arg_LINKS})
  target_precompile_headers(${name} REUSE_FROM jtg_pch)
  add_dependencies(${name} jtg_generated)
  if(NOT arg_SHARED)
    set_property(GLOBAL APPEND PROPERTY JTG_COMPILER_ARCHIVES ${name})
  endif()
endfunction()

# jtg_embed(LIBRARY FUNCTION FILE) defines a function of lib/Embedded.h, which gives the file's bytes.
function(jtg_embed name function file)
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "lib/Embedded.h"
std::string_view jtg::embedded::@function@() {
  alignas(16) static const unsigned char bytes[] = {
#embed "@file@"
  };
  return {reinterpret_cast<const char *>(bytes), sizeof bytes};
}
]] @ONLY)
  add_library(${name} STATIC ${source})
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS ${file} COMPILE_OPTIONS -Wno-c23-extensions)
  set_property(GLOBAL APPEND PROPERTY JTG_COMPILER_ARCHIVES ${name})
endfunction()

# Everything that TableGen writes; `jtg_tablegen` adds to it.
add_custom_target(jtg_generated)

# jtg_tablegen(FILE.td OUTPUT TOOL FLAG...) writes generated/<this folder>/OUTPUT.
function(jtg_tablegen source output tool)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${PROJECT_BINARY_DIR}/generated/${folder}/${output})
  cmake_path(GET path PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${path}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/${tool} ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} --write-if-changed -o ${path} -d ${path}.d
    DEPENDS ${source} DEPFILE ${path}.d VERBATIM)
  string(MAKE_C_IDENTIFIER "jtg_generate_${folder}_${output}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(jtg_generated ${target})
endfunction()
