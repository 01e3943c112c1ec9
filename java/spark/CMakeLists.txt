# The part that needs no Spark, which tests and benchmarks also use alone.
include(JtgJava)
file(GLOB batch_sources CONFIGURE_DEPENDS jtg/spark/batch/*.java)
jtg_java_program(spark-batch SOURCES ${batch_sources})

# `make spark` fetches Spark, and then builds this.
file(GLOB spark_sources CONFIGURE_DEPENDS jtg/spark/*.scala)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/lib/jtg-spark.jar
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-jar ${PROJECT_BINARY_DIR}
  DEPENDS make-jar environment.sh ${spark_sources} ${PROJECT_BINARY_DIR}/share/jtg/java/spark-batch.jar
  COMMENT "Building jtg-spark.jar" VERBATIM)
add_custom_target(jtg_spark_jar DEPENDS ${PROJECT_BINARY_DIR}/lib/jtg-spark.jar)
add_dependencies(jtg_spark_jar jtg_spark-batch_jar)
