# The one library that Java loads: the runtime, and the functions of jtg.internal.Native.

file(REAL_PATH ${Java_JAVAC_EXECUTABLE} real_javac)
cmake_path(GET real_javac PARENT_PATH jdk_bin)
include_directories(SYSTEM ${jdk_bin}/../include ${jdk_bin}/../include/linux)

add_library(jtg_jni SHARED
  Internals.cpp JavaArrays.cpp Jni.cpp Launches.cpp Memory.cpp MethodTests.cpp Recordings.cpp
  Selection.cpp)
jtg_compile_by_folder(jtg_jni)
target_link_libraries(jtg_jni PRIVATE jtg_runtime_code)
set_target_properties(jtg_jni PROPERTIES CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(WIN32)
  # On x86-64, the header of a JDK for Linux differs from that for Windows only in this.
  target_compile_definitions(jtg_jni PRIVATE "JNIEXPORT=__declspec(dllexport)")
else()
  target_link_options(jtg_jni PRIVATE LINKER:--no-undefined)
  jtg_embeds_runtime(jtg_jni)
endif()
