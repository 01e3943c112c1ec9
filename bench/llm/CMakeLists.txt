file(GLOB sources CONFIGURE_DEPENDS *.java)
jtg_java_program(llm-bench SOURCES ${sources}
  CLASS_PATH ${PROJECT_BINARY_DIR}/share/jtg/java/llm.jar ${JTG_GSON})
add_dependencies(jtg_llm-bench_jar jtg_llm_jar)
