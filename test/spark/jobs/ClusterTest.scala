package jobs

import java.nio.file.{Files, Path}
import java.util.concurrent.{CountDownLatch, TimeUnit}

import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration._
import scala.jdk.CollectionConverters._
import scala.util.{Try, Using}

import jtg.spark.batch.Queues
import org.apache.spark.TaskContext
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types.IntegerType
import org.junit.Assert._
import org.junit.Test

object ClusterTest {
  private val collatz = udf(JavaUdfs.collatz(), IntegerType).withName("collatz")

  private def steps(spark: SparkSession, partitions: Int) = spark.range(1, 400001, 1, partitions)
    .select(col("id"), collatz(col("id")).as("steps"))

  private def summary(rows: DataFrame) =
    rows.groupBy(col("steps") % 7).agg(count("id"), bit_xor(xxhash64(col("id"), col("steps"))))

  private def filesBelow(folder: String) = Using.resource(Files.walk(Path.of(folder)))(_.iterator.asScala.toSeq)

  private def linesOfExecutors(text: String): Seq[Int] = filesBelow("home/work").filter(_.endsWith("stderr"))
    .map(Files.readAllLines(_).asScala.count(_.contains(text)))

  private def compilersOf(executor: ProcessHandle) = executor.descendants.iterator.asScala.toSeq

  private def eventually(what: String)(holds: => Boolean): Unit =
    assertTrue(what, Iterator.fill(600) { Thread.sleep(100); holds }.contains(true))
}

final class ClusterTest {
  import ClusterTest._

  private def withCluster(settings: (String, String)*)(work: Sessions => Unit): Unit = {
    val sessions = new Sessions(("spark.jtg.offload" -> "always") +: settings: _*)
    try {
      eventually("two executors")(sessions.stock.sparkContext.statusTracker.getExecutorInfos.length == 3)
      work(sessions)
    } finally sessions.stock.stop()
  }

  private def queuesLent(spark: SparkSession) = spark.sparkContext.range(0, 8, 1, 8).map(_ => Queues.countLent).max()

  @Test def aKilledExecutorOrTaskLeaksNothingAndTheRetryIsRight(): Unit = withCluster() { sessions =>
    import sessions._
    val expected = summary(steps(stock, 4)).collect().toSet

    // In the midst of one task, its executor notes its compilers and kills itself with no warning.
    val victims = Path.of("victims").toAbsolutePath.toString
    val dies = udf { (id: Long, steps: Int) =>
      if (id == 250000 && TaskContext.get().attemptNumber() == 0) {
        val self = ProcessHandle.current
        Files.write(Path.of(victims), (self +: compilersOf(self)).map(_.pid.toString).asJava)
        new ProcessBuilder("kill", "-KILL", self.pid.toString).start().waitFor()
        new CountDownLatch(1).await(1, TimeUnit.MINUTES)
      }
      steps
    }.asNondeterministic()
    val survivor = summary(steps(extended, 4).withColumn("steps", dies(col("id"), col("steps"))))
    assertEquals(expected, survivor.collect().toSet)
    // What the executor had finished is lost with it, and runs again.
    assertTrue(metricOf(survivor, "deviceRows") >= 400000)
    val processes = Files.readAllLines(Path.of(victims)).asScala.map(_.toLong)
    assertTrue("the executor had a compiler", processes.length > 1)
    // A container may have nothing that reaps an orphan, which then lacks only its command.
    eventually("its processes end")(processes.forall(ProcessHandle.of(_).flatMap(_.info.command).isEmpty))

    // This kernel never ends, so only the interrupt frees its core.
    val endless = Future {
      extended.sparkContext.setJobGroup("endless", "", interruptOnCancel = true)
      extended.range(-100, 0, 1, 2).select(collatz(col("id"))).collect()
    }
    eventually("the job starts")(extended.sparkContext.statusTracker.getExecutorInfos.map(_.numRunningTasks).sum == 2)
    Thread.sleep(3000)
    extended.sparkContext.cancelJobGroup("endless")
    assertTrue(Try(Await.result(endless, 1.minute)).failed.get.getMessage.contains("cancelled"))
    eventually("the tasks end")(extended.sparkContext.statusTracker.getExecutorInfos.forall(_.numRunningTasks == 0))
    assertEquals(0, queuesLent(extended))
    assertEquals(expected, summary(steps(extended, 4)).collect().toSet)
  }

  @Test def aTaskUsesTheGpuThatSparkGaveIt(): Unit = {
    def withGpu(address: String)(work: Sessions => Unit): Unit = {
      val script = Files.writeString(Path.of("discover").toAbsolutePath,
        s"""#!/bin/sh\necho '{"name": "gpu", "addresses": ["$address"]}'\n""")
      assertTrue(script.toFile.setExecutable(true))
      withCluster("spark.worker.resource.gpu.discoveryScript" -> script.toString,
        "spark.worker.resource.gpu.amount" -> "1", "spark.executor.resource.gpu.amount" -> "1",
        "spark.task.resource.gpu.amount" -> "1", "spark.task.maxFailures" -> "1",
        "spark.executorEnv.JTG_JOURNAL" -> Path.of("journal").toAbsolutePath.toString)(work)
    }
    withGpu("opencl:0") { sessions =>
      import sessions._
      val query = summary(steps(extended, 8))
      assertEquals(summary(steps(stock, 8)).collect().toSet, query.collect().toSet)
      assertEquals(400000L, metricOf(query, "deviceRows"))
      assertEquals(Seq(1, 1), linesOfExecutors("collatz(bigint) runs on opencl:0").filter(_ > 0))
      val compilations = Files.readAllLines(Path.of("journal")).asScala.count(_.contains("\"stage\":\"COMPILE\""))
      assertEquals("one for each executor, of eight tasks", 2, compilations)
    }
    withGpu("31") { sessions =>
      val failure = Try(steps(sessions.extended, 1).collect()).failed.get
      assertTrue(failure.getMessage, failure.getMessage.contains("Spark gave this task the GPU '31'"))
    }
  }
}
