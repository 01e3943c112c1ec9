# Real build tools. `check` explains the parts.
foreach(part gradle maven jlink kotlin scala)
  add_test(NAME builds-${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(builds-${part} PROPERTIES LABELS full SKIP_RETURN_CODE 77)
endforeach()
# For the linter, which needs its launcher.
jtg_java_program(land SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/maven/src/main/java/land/Main.java)
