package jtg.spark

import scala.util.control.NonFatal

import jtg.spark.batch.Trials.Choice
import jtg.spark.batch.Unsuitable
import org.apache.spark.sql.catalyst.expressions.{MutableProjection, Projection}

/** One task's runs of one call, whose expressions are bound to the rows. */
private[spark] final class CallRunner(call: DeviceCall, val history: CallHistory, device: TaskDevice,
    metrics: DeviceMetrics, partition: Int) {
  private val udf = call.udf
  private val trials = history.trials
  private val columns = new UdfColumns(udf)
  private val gatherer = new Gatherer(call, columns.arguments, partition)
  private lazy val onJvm: Projection = {
    val projection = MutableProjection.create(Seq(udf))
    projection.initialize(partition)
    projection
  }
  private var choice = Choice.DEVICE

  val results = new Results(udf)

  def isWarmingUp: Boolean = !call.staysOnDevice && history.isWarmingUp

  /** Comes before each batch, and tells whether this call wants its rows. */
  def choose(): Boolean = {
    choice = if (call.staysOnDevice) Choice.DEVICE else trials.next()
    choice != Choice.JVM
  }

  def run(rows: Rows): Unit = {
    results.clear(rows.count)
    if (choice == Choice.JVM) return metrics.jvmRows += rows.count
    val start = System.nanoTime()
    val count = runOnDevice(rows)
    if (choice == Choice.TRIAL && count > 0) {
      val spent = System.nanoTime() - start + rows.overheadNanos * rows.count
      if (trials.record(spent / count, timeOnJvm(rows, count))) UdfLog.info(udf, trials.toString)
    }
  }

  /** Gives the number of rows that it ran. */
  private def runOnDevice(rows: Rows): Int = {
    columns.batch.reserve(rows.count)
    val count = gatherer.gather(rows)
    try {
      if (count > 0 && history.isFirstToSay("device")) UdfLog.info(udf, s"runs on ${device.label}")
      if (count > 0 && !device.run(columns.batch, count, metrics)) return runOnDevice(rows)
      results.take(columns.results, gatherer.chosen, count)
      metrics.deviceRows += count
      metrics.jvmRows += gatherer.declined
      count
    } catch {
      case reason: Unsuitable =>
        if (history.isFirstToSay("failure")) {
          UdfLog.warn(udf, s"leaves a batch to the JVM, because ${reason.getMessage}")
        }
        metrics.jvmRows += count + gatherer.declined
        if (choice == Choice.TRIAL && trials.recordFailure()) {
          UdfLog.info(udf, "goes to the JVM, because batch after batch fails on the device")
        }
        0
    }
  }

  /** Of one row, in nanoseconds. It takes stretches from all over the batch, for about a millisecond. */
  private def timeOnJvm(rows: Rows, count: Int): Double = {
    val project = onJvm
    val start = System.nanoTime()
    var taken = 0
    var stretch = 1
    while (taken < count && System.nanoTime() - start < 1000000) {
      var place = (taken * 7919L % (count - stretch + 1)).toInt
      val end = place + stretch
      while (place < end) {
        try project(rows(gatherer.chosen(place))) catch { case NonFatal(_) => }
        place += 1
      }
      taken += stretch
      stretch = (stretch * 2).min(count).min(256)
    }
    (System.nanoTime() - start).toDouble / taken
  }
}
