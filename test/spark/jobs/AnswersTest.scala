package jobs

import scala.util.Try

import jtg.spark.{JtgColumnarExec, JtgRowsExec}
import org.apache.spark.SparkThrowable
import org.apache.spark.sql.{Column, DataFrame, SparkSession}
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._
import org.junit.Assert._
import org.junit.{AfterClass, Test}

object AnswersTest {
  private val Rows = 20000L
  /** Otherwise Spark would pass over generated code that does not compile. */
  private lazy val sessions = new Sessions("spark.sql.codegen.fallback" -> "false")
  private val Always = "spark.jtg.offload" -> "always"

  @AfterClass def stop(): Unit = sessions.stock.stop()

  private def generate(spark: SparkSession) = spark.range(0, Rows, 1, 2).selectExpr("id", "id * 0.37d AS d",
    "cast(id % 100 AS byte) AS b", "cast(id AS short) AS s", "if(id % 11 = 0, NULL, cast(id AS int)) AS i",
    "cast(id / 3 AS float) AS f", "if(id % 13 = 0, NULL, id % 2 = 0) AS flag", "concat('row ', id) AS text",
    "array(id * 1d, 2d, sqrt(id)) AS even", "transform(sequence(0, cast(id % 6 AS int)), k -> k * 0.1d) AS ragged",
    "CASE id % 500 WHEN 1 THEN NULL WHEN 2 THEN array(1d, NULL) WHEN 3 THEN array() ELSE array(-0d) END AS gaps")

  private lazy val file = {
    generate(sessions.stock).write.parquet("table")
    new java.io.File("table").getAbsolutePath
  }

  private def read(spark: SparkSession) = spark.read.parquet(file)

  private val collatz = udf(JavaUdfs.collatz(), IntegerType).withName("collatz")
  private val divide = udf(JavaUdfs.divide(), LongType).withName("divide")
  private val digits = udf(JavaUdfs.digits(), IntegerType).withName("digits")
  private val twice = udf((x: Long) => 2 * x).withName("twice")

  private def orbit(x: Double, steps: Int): Double = {
    var value = x % 1
    for (_ <- 0 until steps) value = 3.9 * value * (1 - value)
    value
  }

  private def kindOf(values: Seq[Double]) = values match {
    case _: List[_] => 1
    case _ => 2
  }
}

final class AnswersTest {
  import AnswersTest._
  import sessions._

  /** Gives the query of the extended session, once it has run. Text tells the zeros apart. */
  private def assertSame(query: SparkSession => DataFrame): DataFrame = {
    val ours = query(extended)
    def linesOf(rows: DataFrame) = rows.collect().map(_.toString).sorted
    assertEquals(None, linesOf(query(stock)).zipAll(linesOf(ours), "", "").find { case (a, b) => a != b })
    ours
  }

  /** From rows and from columns. `rows` counts those of all calls. */
  private def assertOnDevice(rows: Long, columns: Column*): Unit = setting(Always) {
    for ((source, kind) <- Seq((generate _, classOf[JtgRowsExec]), (read _, classOf[JtgColumnarExec]))) {
      val query = assertSame(source(_).select(col("id") +: col("text") +: columns: _*))
      val plan = query.queryExecution.executedPlan.toString
      assertEquals(plan, Set(kind), operatorsOf(query).map(_.getClass).toSet)
      assertEquals(plan, rows, metricOf(query, "deviceRows"))
      assertTrue(metricOf(query, "deviceTime") > 0)
    }
  }

  private def assertOnJvm(reason: String, query: SparkSession => DataFrame): Unit = {
    val plan = query(extended).queryExecution.executedPlan.toString
    assertTrue(plan, plan.contains(s"jtg: on the JVM, because $reason"))
    assertEquals(Nil, operatorsOf(assertSame(query)))
  }

  private def assertSameFailure(query: SparkSession => DataFrame): Unit = setting(Always) {
    def causesIn(spark: SparkSession) =
      Iterator.iterate(Try(query(spark).collect()).failed.get)(_.getCause).takeWhile(_ != null).map {
        case known: SparkThrowable if known.getCondition != null => known.getCondition
        case other => other.getClass.getName
      }.toSeq
    assertEquals(causesIn(stock), causesIn(extended))
    assertTrue(operatorsOf(query(extended)).nonEmpty)
  }

  @Test def javaUdfsTakeEveryKindOfNumber(): Unit = assertOnDevice(4 * Rows, collatz(col("id") + 1),
    udf(JavaUdfs.mixed(), FloatType)(Seq("b", "s", "i", "id", "f", "flag").map(col): _*),
    udf(JavaUdfs.forest(5), DoubleType)(col("d")), udf(JavaUdfs.seven(), IntegerType)())

  @Test def scalaUdfsTakePrimitivesBoxesAndOptions(): Unit = {
    val steps = 50
    val present = Rows - (Rows + 10) / 11
    assertOnDevice(3 * Rows + present, udf((x: Double) => orbit(x, steps)).apply(col("d")),
      udf((x: Int) => (x % 3).toByte).apply(col("i")),
      udf((x: Option[Int], y: Short) => x.filter(_ % 2 == 0).map(_ + y.toLong)).apply(col("i"), col("s")),
      udf((x: java.lang.Boolean) => if (x == null) null else java.lang.Boolean.valueOf(!x)).apply(col("flag")))
  }

  @Test def arraysGoInAndComeOut(): Unit = {
    val weights = Array(0.5, -1, 2, 3, 5, 8)
    val dot = udf { (values: Array[Double]) =>
      var sum = 0.0
      for (i <- values.indices) sum += values(i) * weights(i)
      sum
    }
    val halved = udf { (values: Array[Double]) =>
      val halves = new Array[Float](values.length)
      for (i <- 0 until values.length) halves(i) = (values(i) / 2).toFloat
      halves
    }
    val squaredInPlace = udf { (values: Array[Double]) =>
      for (i <- 0 until values.length) values(i) *= values(i)
      values
    }
    assertOnDevice(5 * Rows, dot(col("even")), dot(col("ragged")), halved(col("even")), squaredInPlace(col("even")),
      udf(JavaUdfs.powers(), ArrayType(LongType))(col("id")))
  }

  @Test def broadcastVariablesAndScalasCollectionsWork(): Unit = {
    val centres = stock.sparkContext.broadcast(Array(Array(0.0, 2, 1), Array(9000.0, 2, 90), Array(15000.0, 2, 0)))
    val nearest = udf { (point: Array[Double]) =>
      centres.value.indices.minBy { c =>
        point.indices.foldLeft(0.0)((sum, i) => sum + (point(i) - centres.value(c)(i)).abs)
      }
    }
    assertOnDevice(3 * Rows, nearest(col("even")), udf((values: Array[Double]) => values.map(_ * 2)).apply(col("even")),
      udf((values: Array[Double]) => values.max + values.sum + values.count(_ > 0.2)).apply(col("ragged")))
  }

  @Test def anArrayWithANullInItIsLeftToSpark(): Unit = {
    val total = udf((values: Seq[Double]) => if (values == null) 9 else values.sum)
    assertOnDevice(2 * (Rows - Rows / 500), udf(JavaUdfs.sumOfPresent(), DoubleType)(col("gaps")),
      when(col("id") % 500 =!= 2, total(col("gaps"))))
    assertSameFailure(read(_).select(total(col("gaps"))))
    assertOnDevice(Rows - Rows / 500, udf(JavaUdfs.same(), ArrayType(DoubleType))(col("gaps")))
  }

  @Test def rowsThatAConditionExcludesAreNotRun(): Unit = {
    val x = col("id") - 15000
    val positive = Rows - 15001
    assertOnDevice(positive, when(x > 0, collatz(x)))
    assertOnDevice(positive, when(x <= 0, -1).when(x === 1, 0).otherwise(collatz(x)) + when(x === 1, collatz(x + 0)))
    assertOnDevice(2 * positive, x > 0 && collatz(x) > 9, x <= 0 || collatz(x + 1) > 9)
    assertOnDevice(positive, coalesce(when(x <= 0, -1), collatz(x)))
    setting(Always) {
      val filtered = assertSame(read(_).filter(x > 0 && collatz(x) % 2 === 0).select("text"))
      assertEquals(positive, metricOf(filtered, "deviceRows"))
    }
  }

  @Test def callsMayUseEachOthersResults(): Unit = {
    val steps = collatz(col("id") + 1)
    assertOnDevice(3 * Rows - 1, steps, twice(steps.cast(LongType)) + steps,
      when(steps > 0, divide(col("id"), lit(3L))))
  }

  @Test def aggregatesAndJoinsAroundItWork(): Unit =
    for (adaptive <- Seq("true", "false"); generated <- Seq("true", "false")) {
      setting(Always, "spark.sql.adaptive.enabled" -> adaptive, "spark.sql.codegen.wholeStage" -> generated,
        "spark.jtg.batchRows" -> "1000") {
        val steps = collatz(col("id") + 1)
        val grouped = assertSame(generate(_).groupBy(steps % 5).agg(sum(steps), avg(twice(col("id"))), max("text")))
        assertTrue(metricOf(grouped, "deviceRows") >= 2 * Rows)
        assertSame(generate(_).select(steps.as("steps"), col("text")).sortWithinPartitions("steps"))
        val joined = assertSame { spark =>
          val many = broadcast(spark.range(21).select((col("id") % 3).as("key"), col("id").as("other")))
          read(spark).join(many, col("id") % 3 === col("key"))
            .select(col("text"), collatz(col("id") + col("other") + 1))
        }
        assertEquals(7 * Rows, metricOf(joined, "deviceRows"))
      }
    }

  @Test def failuresAreSparksOwn(): Unit = {
    assertSameFailure(read(_).select(divide(lit(1L), col("id") - 7777)))
    assertSameFailure(generate(_).select(divide(col("id"), col("i").cast(LongType) + 1)))
    assertSameFailure(generate(_).select(sum(divide(lit(1L), col("id") - 7777))))
    assertSameFailure(generate(_).filter(lit(1) / (col("id") - 7777) < 9).select(sum(twice(col("id")))))
    assertSameFailure(generate(_).select(udf(JavaUdfs.wrongClass(), DoubleType)(col("id"))))
    assertSameFailure(read(_).select(twice(col("id") * (Long.MaxValue / 9000))))
  }

  /** Its plan has no limit, but its reader stops early. */
  @Test def aFailureThatSparkNeverReachesDoesNotHappen(): Unit =
    for (generated <- Seq("true", "false")) setting(Always, "spark.sql.codegen.wholeStage" -> generated) {
      val rows = extended.range(0, 100, 1, 1)
      for (query <- Seq(rows.select(divide(lit(1000L), lit(50) - col("id"))),
        rows.filter(lit(1) / (col("id") - 50) < 0).select(twice(col("id"))))) {
        assertEquals(20, query.rdd.take(20).length)
        assertTrue(operatorsOf(query).nonEmpty)
      }
    }

  @Test def whatSparkWouldNotComputeIsNotComputed(): Unit = setting(Always) {
    val key = col("id") % 7
    val numbered = monotonically_increasing_id().as("number")
    assertOnDevice(Rows - (Rows + 6) / 7, when(key > 0, 2) * collatz(key))
    assertOnJvm("the query stops at a limit", generate(_).filter(collatz(lit(4000) - col("id")) > 5).limit(10))
    assertOnJvm("a later step", read(_).select(collatz(key), key.as("k"), numbered).filter("k > 0"))
    assertOnJvm("a later step", spark => read(spark).select(divide(lit(1L), key), key.as("k"))
      .join(broadcast(spark.range(1, 7)), col("k") === col("id")))
    assertOnJvm("a batch would compute the column ratio",
      read(_).select((lit(100) / key).as("ratio"), key.as("k"), numbered).filter(twice(col("k")) > 0))
  }

  @Test def aUdfThatIsNeverNullMayPassThroughAnyOperator(): Unit = {
    val pair = udf((x: Long) => Array(orbit(x * 0.1, x.toInt % 9), 2.0)).asNonNullable()
    assertSame(_.range(10).select(transform(pair(col("id")), _ + 1)))
  }

  @Test def whatStaysOnTheJvmSaysWhy(): Unit = {
    val x = col("id") + 1
    assertOnJvm("it is too cheap to gain", read(_).select(twice(x)))
    assertOnJvm("it is too cheap to gain", read(_).select(divide(x, x), udf((d: Double) => math.exp(d).abs).apply(x)))
    assertOnJvm("JavaUdfs.java:", read(_).select(digits(x)))
    assertOnJvm("it takes a string", read(_).select(udf((text: String) => text.length).apply(col("text"))))
    assertOnJvm("it or one of its arguments is not", read(_).select(collatz.asNondeterministic()(x)))
    assertOnJvm("it depends on a UDF", read(_).select(when(x > 9, collatz(digits(x).cast(LongType)))))
    assertOnJvm("the query asks for its input file", read(_).select(collatz(x), input_file_name()))
    assertOnJvm("it is called by a function", read(_).select(transform(array(x), collatz(_))))
    assertOnJvm("jtg runs the UDFs of", spark => spark.range(1, 9).as("a")
      .join(spark.range(1, 9).as("b"), collatz(col("a.id") + col("b.id")) > 5))
    setting(Always) {
      assertOnJvm("jobs.AnswersTest", read(_).select(udf(kindOf _).apply(col("even"))))
    }
    setting("spark.jtg.offload" -> "never")(assertOnJvm("spark.jtg.offload is never", read(_).select(collatz(x))))
  }

  @Test def aUdfWithEffectsStaysOnTheJvm(): Unit = setting(Always) {
    val calls = stock.sparkContext.longAccumulator
    val counted = udf { (x: Long) => calls.add(1); x }
    assertOnJvm("it changes state", read(_).select(counted(col("id"))))
    assertEquals(2 * Rows, calls.sum)

    val query = read(extended).select(collatz(counted(col("id")) + 1))
    query.collect()
    assertEquals((3 * Rows, Rows), (calls.sum.toLong, metricOf(query, "deviceRows")))
  }

  @Test def anExecutorLeavesAUdfToTheJvmWhereThatIsFaster(): Unit = {
    val rows = 4000000L
    val rarelyLoops = udf { (x: Long) =>
      var rest = x
      while (rest < 0) rest /= 3
      rest
    }
    val query = assertSame(_.range(0, rows, 1, 2).select(sum(rarelyLoops(col("id")))))
    assertEquals(rows, metricOf(query, "deviceRows") + metricOf(query, "jvmRows"))
    assertTrue(metricOf(query, "jvmRows") > 0)
  }

  @Test def anExecutorMovesADearUdfToTheDevice(): Unit = for (source <- Seq(generate _, read _)) {
    val query = assertSame(source(_).select(udf((x: Double) => orbit(x, 200000 + x.toInt)).apply(col("d"))))
    assertEquals(Rows, metricOf(query, "deviceRows") + metricOf(query, "jvmRows"))
    assertTrue(metricOf(query, "deviceRows") > 0)
  }

  @Test def aBadSettingIsRefused(): Unit = setting("spark.jtg.batchRows" -> "many") {
    val refusal = Try(read(extended).select(twice(col("id"))).collect()).failed.get
    assertEquals("spark.jtg.batchRows must be a number from 1 to 16777216, but is 'many'", refusal.getMessage)
  }
}
