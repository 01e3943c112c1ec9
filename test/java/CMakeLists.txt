find_package(Java 17 REQUIRED COMPONENTS Development)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS jtg/*.java)
set(jar ${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${classes}/jtg/lib/SoftMathTest.class
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -cp ${jar} -d ${classes} ${sources}
  DEPENDS jtg_api_jar ${jar} ${sources} COMMENT "Building the Java tests" VERBATIM)
add_custom_target(jtg_java_tests ALL DEPENDS ${classes}/jtg/lib/SoftMathTest.class)

add_test(NAME builtin-bodies
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${jar}:${classes} jtg.api.BuiltinTest)

function(add_math_test name class)
  set(command ${Java_JAVA_EXECUTABLE} -cp ${jar}:${classes} jtg.lib.${class})
  add_test(NAME ${name} COMMAND ${command})
  add_test(NAME ${name}-thorough COMMAND ${command} 30)
  set_tests_properties(${name}-thorough PROPERTIES LABELS full)
endfunction()
add_math_test(soft-math SoftMathTest)
add_math_test(strict-math StrictMathTest)
add_math_test(monotonic-math MonotonicityTest)

# The host API. `check` explains the rest.
find_file(JTG_JUNIT junit4.jar PATHS /usr/share/java REQUIRED)
# These rewrite classes as coverage and shading tools do.
find_file(JTG_ASM asm-all.jar PATHS /usr/share/java REQUIRED)
find_file(JTG_JACOCO org.jacoco.core.jar PATHS /usr/share/java REQUIRED)
find_file(JTG_JACOCO_AGENT org.jacoco.agent.jar PATHS /usr/share/java REQUIRED)
string(JOIN : libraries ${JTG_JUNIT} ${JTG_ASM} ${JTG_JACOCO} ${JTG_JACOCO_AGENT})
file(GLOB host_sources CONFIGURE_DEPENDS host/*.java)
jtg_java_program(tests SOURCES ${host_sources} CLASS_PATH ${libraries})
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR})
function(add_java_test name)
  add_test(NAME java-${name} COMMAND ${check} ${ARGN})
  set_tests_properties(java-${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache;JUNIT=${libraries}")
endfunction()
foreach(part host streams random-streams javac toolchain examples newest-jdk)
  add_java_test(${part} ${part})
endforeach()
add_java_test(random-streams-thorough random-streams 200)
set_tests_properties(java-newest-jdk java-random-streams-thorough PROPERTIES LABELS full)
