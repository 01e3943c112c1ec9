file(GLOB sources CONFIGURE_DEPENDS *.java)
jtg_java_program(streams SOURCES ${sources})
find_package(Java 17 REQUIRED COMPONENTS Runtime)
add_test(NAME bench-streams-results
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${streams_class_path} streams.Main tree 1024)
