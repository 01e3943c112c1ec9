# Source it to use the Spark of `make spark` on this machine alone. `build` is the build's folder.

export SPARK_HOME=$build/spark/pyspark SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost
spark_jars=$(printf '%s:' "$SPARK_HOME"/jars/*.jar)

# compile_scala CLASS_PATH FOLDER SOURCE...
compile_scala() {
  mkdir -p "$2"
  java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$spark_jars" scala.tools.nsc.Main -release 17 -encoding UTF-8 \
    -deprecation -feature -unchecked -Xlint -Werror -cp "$spark_jars$1" -d "${@:2}"
}

# The same for Java. Spark's jars name files and annotations that they lack.
compile_java() {
  javac --release 17 -g -proc:none -Xlint:all,-path,-classfile -Werror -cp "$spark_jars$1" -d "${@:2}"
}

# spark-submit on two executors of one core each. Their logs go to home/work in the current folder.
submit_locally() {
  [[ -d home ]] || { mkdir home && ln -s "$SPARK_HOME"/{bin,jars} home; }
  SPARK_HOME=$PWD/home home/bin/spark-submit --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
    --conf spark.sql.shuffle.partitions=2 "$@"
}
