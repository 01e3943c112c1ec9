find_package(Java 17 REQUIRED COMPONENTS Development)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
set(jar ${PROJECT_BINARY_DIR}/lib/jtg.jar)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${classes}/jtg/lib/SoftMathTest.class
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -cp ${jar} -d ${classes} ${sources}
  DEPENDS jtg_jar ${jar} ${sources} COMMENT "Building the Java tests" VERBATIM)
add_custom_target(jtg_java_tests ALL DEPENDS ${classes}/jtg/lib/SoftMathTest.class)

add_test(NAME builtin-bodies
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${jar}:${classes} jtg.api.BuiltinTest)
# To bring the page up to date, copy the built one over it.
add_test(NAME builtins-page-is-current
  COMMAND diff -u ${PROJECT_SOURCE_DIR}/docs/builtins.md ${PROJECT_BINARY_DIR}/docs/builtins.md)

set(soft_math ${Java_JAVA_EXECUTABLE} -cp ${jar}:${classes} jtg.lib.SoftMathTest)
add_test(NAME soft-math COMMAND ${soft_math})
add_test(NAME soft-math-thorough COMMAND ${soft_math} 30)
set_tests_properties(soft-math-thorough PROPERTIES LABELS full)
