# The build runs each case on the JVM and compiles it. What it leaves in `recorded` and the
# runner are all that a device needs.
find_package(Java 17 REQUIRED COMPONENTS Development)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(recorded ${PROJECT_BINARY_DIR}/share/jtg/conformance)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(jar ${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
set(java ${Java_JAVA_EXECUTABLE} -ea -XX:-OmitStackTraceInFastThrow -cp ${jar}:${classes})
set(javac ${Java_JAVAC_EXECUTABLE} --release 17 -g -parameters -encoding UTF-8
  -cp ${jar}:${classes} -d ${classes})
file(MAKE_DIRECTORY ${recorded})

file(GLOB oracle CONFIGURE_DEPENDS oracle/*.java ../java/jtg/lib/*.java)
file(GLOB cases CONFIGURE_DEPENDS cases/*/*.java)
set(builtins ${CMAKE_CURRENT_BINARY_DIR}/builtins)
set(all_cases ${cases} ${builtins}/GpuBuiltins.java ${builtins}/JdkBuiltins.java)
list(TRANSFORM all_cases REPLACE "^.*/([^/]+/[^/]+)\\.java$" "\\1" OUTPUT_VARIABLE names)

add_custom_command(OUTPUT ${recorded}/suite.json ${recorded}/suite.bin
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${javac} ${oracle}
  COMMAND ${java} oracle.BuiltinCases ${builtins} ${cases}
  COMMAND ${javac} ${all_cases} ${CMAKE_CURRENT_SOURCE_DIR}/Accuracy.java
  COMMAND ${java} oracle.Oracle ${recorded} ${names}
  DEPENDS jtg_api_jar ${jar} ${oracle} ${cases} Accuracy.java
  COMMENT "Running the conformance cases on the JVM" VERBATIM)

set(bundles)
macro(add_bundle class bundle)
  add_custom_command(OUTPUT ${recorded}/${bundle}.jtgb
    COMMAND jtg-compile ${classes}/${class}.class --class-path ${classes} ${ARGN}
            -o ${recorded}/${bundle}.jtgb
    DEPENDS jtg-compile ${recorded}/suite.json
    COMMENT "Compiling ${bundle}.jtgb" VERBATIM)
  list(APPEND bundles ${recorded}/${bundle}.jtgb)
endmacro()
set(with_cuda_c --modules=opencl-c,ptx,spir-v,cuda-c,cpu)
add_bundle(Accuracy Accuracy ${with_cuda_c})
foreach(name IN LISTS names)
  cmake_path(GET name FILENAME class)
  add_bundle(${class} ${class} ${with_cuda_c})
  add_bundle(${class} ${class}-O0 -O0)
endforeach()

add_executable(jtg-conformance
  runner/CheckAccuracy.cpp runner/CheckLaunch.cpp runner/Main.cpp runner/Suite.cpp
  ${PROJECT_SOURCE_DIR}/bench/Nvcc.cpp)
target_link_libraries(jtg-conformance PRIVATE
  jtg_runtime CLI11::CLI11 GTest::gmock nlohmann_json::nlohmann_json)
add_custom_target(jtg_conformance_suite ALL DEPENDS jtg-conformance ${bundles})

foreach(backend cuda opencl vulkan)
  foreach(level O2 O0)
    add_test(NAME conformance-${backend}-${level}
      COMMAND jtg-conformance --gtest_filter=${backend}/${level}/*)
    set_tests_properties(conformance-${backend}-${level} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

# Mesa's driver has no doubles, like most integrated GPUs.
foreach(level O2 O0)
  add_test(NAME conformance-rusticl-${level} COMMAND jtg-conformance --gtest_filter=opencl/${level}/*)
  set_tests_properties(conformance-rusticl-${level} PROPERTIES
    ENVIRONMENT "OCL_ICD_VENDORS=rusticl.icd;RUSTICL_ENABLE=llvmpipe")
endforeach()
set_tests_properties(conformance-rusticl-O0 PROPERTIES LABELS full)

foreach(set baseline avx2 avx512)
  add_test(NAME conformance-cpu-${set} COMMAND jtg-conformance --gtest_filter=cpu/*)
  set_tests_properties(conformance-cpu-${set} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT JTG_CPU_ISA=${set})
endforeach()

foreach(backend cpu cuda opencl vulkan)
  add_test(NAME conformance-${backend}-pieces
    COMMAND jtg-conformance --devices 3 --gtest_filter=${backend}/*-*/accuracy.*)
  set_tests_properties(conformance-${backend}-pieces PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(conformance-opencl-pieces conformance-vulkan-pieces PROPERTIES LABELS full)

add_subdirectory(random)

# The overloads that the suite's sample leaves out take minutes, so only their tests build them.
set(others ${CMAKE_CURRENT_BINARY_DIR}/others)
add_custom_command(OUTPUT ${others}/OtherBuiltins.jtgb
  COMMAND ${javac} ${builtins}/OtherBuiltins.java
  COMMAND ${java} oracle.Oracle ${others} builtins/OtherBuiltins
  COMMAND jtg-compile ${classes}/OtherBuiltins.class -o ${others}/OtherBuiltins.jtgb
  DEPENDS jtg-compile ${recorded}/suite.json COMMENT "Recording OtherBuiltins" VERBATIM)
file(MAKE_DIRECTORY ${others})
add_custom_target(jtg_other_builtins DEPENDS ${others}/OtherBuiltins.jtgb)
add_dependencies(jtg_other_builtins jtg_conformance_suite)
add_test(NAME record-other-builtins
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target jtg_other_builtins)
set_tests_properties(record-other-builtins PROPERTIES LABELS full FIXTURES_SETUP others)
foreach(backend cpu cuda opencl vulkan)
  add_test(NAME other-builtins-${backend}
    COMMAND jtg-conformance --suite ${others} --gtest_filter=${backend}/O2/builtins.*)
  set_tests_properties(other-builtins-${backend} PROPERTIES LABELS full FIXTURES_REQUIRED others
    SKIP_RETURN_CODE 77)
endforeach()

add_test(NAME conformance-cuda-c COMMAND jtg-conformance --through-nvcc --gtest_filter=cuda/O2/*)
set_tests_properties(conformance-cuda-c PROPERTIES LABELS full SKIP_RETURN_CODE 77)

add_test(NAME conformance-oclgrind
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind $<TARGET_FILE:jtg-conformance>)
set_tests_properties(conformance-oclgrind PROPERTIES LABELS full SKIP_RETURN_CODE 77 TIMEOUT 3600)

add_test(NAME conformance-opencl-spir-v
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/opencl-spir-v ${PROJECT_BINARY_DIR})
set_tests_properties(conformance-opencl-spir-v PROPERTIES LABELS full SKIP_RETURN_CODE 77)
