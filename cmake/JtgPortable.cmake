# Links the programs and libraries of the jar and the wheel so that they need only glibc and its
# libgcc_s. Their objects are those of the ordinary build.

find_path(JTG_SYSROOT usr/lib64/libc.so NO_DEFAULT_PATH
  PATHS ${PROJECT_SOURCE_DIR}/build/sysroot/${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu/sysroot
  DOC "The root of glibc 2.28, which 'utils/setup sysroot' installs")

add_library(jtg_portable INTERFACE)
target_link_options(jtg_portable INTERFACE
  -static-libstdc++ -s LINKER:--gc-sections,--as-needed)

if(JTG_SYSROOT AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET libgcc PARENT_PATH gcc_folder)
  # The sysroot lacks it, and this machine's other libraries must stay out of reach.
  find_library(JTG_UNWINDER libgcc_s.so.1 REQUIRED)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
  file(CREATE_LINK ${JTG_UNWINDER} ${PROJECT_BINARY_DIR}/portable/libgcc_s.so.1 SYMBOLIC)
  add_library(jtg_old_glibc STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/cmake/portable/OldGlibc.cpp)
  target_link_options(jtg_portable INTERFACE
    --sysroot=${JTG_SYSROOT} --gcc-install-dir=${gcc_folder} -L${PROJECT_BINARY_DIR}/portable
    LINKER:--allow-shlib-undefined)
  target_link_libraries(jtg_portable INTERFACE jtg_old_glibc pthread dl rt)
endif()

# jtg_embeds_runtime(TARGET) is for a library or program that holds jtg_runtime_code. It takes
# the runtime's name, so that plug-ins bind to it.
function(jtg_embeds_runtime target)
  target_link_libraries(${target} PRIVATE jtg_portable)
  set_target_properties(${target} PROPERTIES NO_SONAME ON SKIP_BUILD_RPATH ON INSTALL_RPATH ""
    INSTALL_RPATH_USE_LINK_PATH OFF)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/portable/Exports.map
    LINKER:-soname=libjtg_runtime.so.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

# jtg_copy_notices(FOLDER) copies the licences of the libraries that are linked in.
function(jtg_copy_notices folder)
  foreach(package libasm-java libcli11-dev libjpeg62-turbo-dev libmd-dev libminizip-dev
      libmlir-22-dev libpng-dev libspirv-cross-c-shared-dev libstdc++6 libzstd-dev mingw-w64-common
      nlohmann-json3-dev spirv-tools zlib1g-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
      configure_file(/usr/share/doc/${package}/copyright ${folder}/${package}.txt COPYONLY)
    endif()
  endforeach()
endfunction()
