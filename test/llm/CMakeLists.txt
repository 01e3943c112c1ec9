# examples/llm. `check` explains the parts.
file(GLOB sources CONFIGURE_DEPENDS *.java)
jtg_java_program(llm-tests SOURCES ${sources}
  CLASS_PATH ${PROJECT_BINARY_DIR}/share/jtg/java/llm.jar ${JTG_GSON} ${JTG_JUNIT})
add_dependencies(jtg_llm-tests_jar jtg_llm_jar)

foreach(part model files opencl smollm)
  add_test(NAME llm-${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(llm-${part} PROPERTIES
    ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache;LIBRARIES=${JTG_GSON}:${JTG_JUNIT}")
endforeach()
set_tests_properties(llm-opencl llm-smollm PROPERTIES LABELS full)
