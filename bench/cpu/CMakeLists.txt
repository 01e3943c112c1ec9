# It compiles every kernel once more, so only its own target and `make test-full` build it.
set(jar ${PROJECT_BINARY_DIR}/share/jtg/java/cpu-bench.jar)
set(library ${PROJECT_BINARY_DIR}/lib/jtg.jar)
file(GLOB sources CONFIGURE_DEPENDS *.java)
list(TRANSFORM exact_sources REPLACE ".*/(.*)\\.java" "\\1" OUTPUT_VARIABLE names)
list(SORT names)
list(JOIN names "\n" lines)
file(CONFIGURE OUTPUT kernels.txt CONTENT "${lines}")

add_custom_command(OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes streams
  COMMAND ${CMAKE_COMMAND} -E make_directory streams
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${generator_classes} classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -g -processorpath ${library} -cp ${library}:classes
          -Ajtg.irValidation=off -d classes ${sources} ${exact_sources}
  COMMAND ${Java_JAVA_EXECUTABLE} -cp classes cpu.StreamWriter streams ${exact_sources}
  COMMAND sh -c [["$@" streams/*.java]] sh ${javac} -cp ${library}:classes -d classes
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} kernels.txt -C classes .
  DEPENDS ${sources} ${exact_sources} ${generator} jtg jtg-compile jtg_jar ${library}
  COMMENT "Building cpu-bench.jar" VERBATIM)
add_custom_target(jtg_cpu_bench DEPENDS ${jar})

add_test(NAME build-cpu-bench
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target jtg_cpu_bench)
add_test(NAME bench-cpu-results
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${library}:${jar} cpu.Compare --small --odd --peers=stream,fallback)
set_tests_properties(build-cpu-bench PROPERTIES LABELS full FIXTURES_SETUP cpu_bench)
set_tests_properties(bench-cpu-results PROPERTIES LABELS full FIXTURES_REQUIRED cpu_bench)
