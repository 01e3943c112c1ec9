package jtg.spark

import scala.util.control.NonFatal

import org.apache.spark.sql.catalyst.expressions.{MutableProjection, ScalaUDF}

/** Times a UDF that has no effects on the JVM. Its arguments are bound to the rows. */
private[spark] final class JvmTimer(udf: ScalaUDF, partition: Int) {
  private val project = MutableProjection.create(Seq(udf))
  project.initialize(partition)

  /**
   * Of one of the first `count` chosen rows, in nanoseconds. It takes stretches from all over the batch for about a
   * millisecond, and drops the longest, which may have loaded a class or met a pause.
   */
  def timeOf(rows: Rows, chosen: Array[Int], count: Int): Double = {
    var stretch = 1
    var taken = 0
    var nanos = 0L
    var longestRows = 0
    var longestNanos = 0L
    while (taken == longestRows || taken < count && nanos - longestNanos < 1000000) {
      val spent = run(rows, chosen, (taken * 7919L % (count - stretch + 1)).toInt, stretch)
      if (spent > longestNanos) {
        longestRows = stretch
        longestNanos = spent
      }
      taken += stretch
      nanos += spent
      stretch = (stretch * 2).min(count).min(256)
    }
    (nanos - longestNanos).toDouble / (taken - longestRows)
  }

  private def run(rows: Rows, chosen: Array[Int], first: Int, length: Int): Long = {
    val start = System.nanoTime()
    var place = first
    while (place < first + length) {
      try project(rows(chosen(place))) catch { case NonFatal(_) => }
      place += 1
    }
    System.nanoTime() - start
  }
}
