jtg_java_program(bench SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/LaunchCost.java)
find_package(Java 17 REQUIRED COMPONENTS Runtime)
add_test(NAME bench-java-results
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${bench_class_path} LaunchCost 1)
