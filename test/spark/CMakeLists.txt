# `check` explains the parts. Only the first needs no Spark.
file(GLOB batch_tests CONFIGURE_DEPENDS batch/*.java)
jtg_java_program(spark-batch-tests SOURCES ${batch_tests}
  CLASS_PATH ${PROJECT_BINARY_DIR}/share/jtg/java/spark-batch.jar ${JTG_JUNIT})
add_dependencies(jtg_spark-batch-tests_jar jtg_spark-batch_jar)

foreach(part batch answers cluster example)
  add_test(NAME spark-${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(spark-${part} PROPERTIES
    ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache;JUNIT=${JTG_JUNIT}")
endforeach()
set_tests_properties(spark-answers spark-cluster spark-example PROPERTIES LABELS full RUN_SERIAL ON TIMEOUT 900)
