# The one library that Java loads: the runtime, and the functions of jtg.internal.Native.

file(REAL_PATH ${Java_JAVAC_EXECUTABLE} real_javac)
cmake_path(GET real_javac PARENT_PATH jdk_bin)

add_library(jtg_jni SHARED
  JavaArrays.cpp Jni.cpp Launches.cpp Memory.cpp MethodTests.cpp Selection.cpp)
target_include_directories(jtg_jni SYSTEM PRIVATE ${jdk_bin}/../include ${jdk_bin}/../include/linux)
target_link_libraries(jtg_jni PRIVATE jtg_runtime_code)
set_target_properties(jtg_jni PROPERTIES CXX_VISIBILITY_PRESET hidden SKIP_BUILD_RPATH ON
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(jtg_jni PRIVATE LINKER:--no-undefined)
jtg_stand_in_for_runtime(jtg_jni)
