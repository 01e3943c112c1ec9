# The part that needs no Spark. `run` compiles the rest.
file(GLOB sources CONFIGURE_DEPENDS batches/*.java)
jtg_java_program(spark-bench SOURCES ${sources} CLASS_PATH ${PROJECT_BINARY_DIR}/share/jtg/java/spark-batch.jar)
add_dependencies(jtg_spark-bench_jar jtg_spark-batch_jar)
find_package(Java 17 REQUIRED COMPONENTS Runtime)
add_test(NAME bench-batches-results
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${spark-bench_class_path} batches.Main cpu:0 2 100 1)
