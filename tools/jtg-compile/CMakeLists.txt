jtg_compiler_library(jtg_compile_main SOURCES Flags.cpp Server.cpp jtg-compile.cpp
  LINKS jtg_driver jtg_flags)

add_executable(jtg-compile ${PROJECT_BINARY_DIR}/generated/Precompiled.cpp)
target_link_libraries(jtg-compile PRIVATE jtg_compile_main)

# The same, with MLIR and LLVM inside, for the jar and the wheel. It cannot load plug-ins. Their
# CMake targets would link the shared libraries, so this names the archives, of which lld takes what
# it needs.
get_property(archives GLOBAL PROPERTY JTG_COMPILER_ARCHIVES)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE our_archives)
file(GLOB upstream_archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
find_library(JTG_ZSTD_LIBRARY libzstd.a REQUIRED)
find_package(SPIRV-Tools REQUIRED CONFIG)
foreach(part core glsl msl)
  find_package(spirv_cross_${part} REQUIRED CONFIG)
endforeach()

add_executable(jtg-compile-static $<TARGET_OBJECTS:jtg_dialect>)
add_dependencies(jtg-compile-static jtg_dialect ${archives})
target_link_libraries(jtg-compile-static PRIVATE
  ${our_archives} ${upstream_archives} jtg_bundle jtg_files jtg_flags
  SPIRV-Tools-static spirv-cross-msl ${JTG_ZIP_LIBRARY} ${JTG_ZSTD_LIBRARY} ZLIB::ZLIB jtg_portable)
set_target_properties(jtg-compile-static PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH ""
  INSTALL_RPATH_USE_LINK_PATH OFF OUTPUT_NAME jtg-compile RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
