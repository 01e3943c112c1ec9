package jtg.spark

import jtg.spark.batch.Trials.Choice
import jtg.spark.batch.Unsuitable
import org.apache.spark.TaskContext

/** One task's runs of one call, whose expressions are bound to the rows. */
private[spark] final class CallRunner(call: DeviceCall, history: CallHistory, device: TaskDevice,
    metrics: DeviceMetrics, partition: Int) {
  private val udf = call.udf
  private val trials = history.trials
  private lazy val columns = new UdfColumns(udf)
  private lazy val gatherer = new Gatherer(call, columns.arguments, partition)
  private lazy val timer = new JvmTimer(udf, partition)

  private var choice = if (call.staysOnDevice) Choice.DEVICE else Choice.JVM
  private var chosenAt = System.nanoTime()
  private var rowsSinceChoice = 0L

  val results = new Results(udf)

  TaskContext.get().addTaskCompletionListener[Unit](_ => finish())

  /** Comes before each batch, and tells whether this call wants its rows. `coming` is as for `Trials.next`. */
  def choose(coming: Int): Boolean = {
    finish()
    if (!call.staysOnDevice) choice = trials.next(coming)
    choice != Choice.JVM
  }

  private def finish(): Unit = if (!call.staysOnDevice) {
    val now = System.nanoTime()
    if (rowsSinceChoice > 0 || choice == Choice.FIRST) trials.finish(choice, rowsSinceChoice, now - chosenAt)
    chosenAt = now
    rowsSinceChoice = 0
  }

  /** Counts rows that are left to the JVM unseen. */
  def pass(count: Int): Unit = {
    rowsSinceChoice += count
    metrics.jvmRows += count
  }

  def run(rows: Rows): Unit = {
    results.clear(rows.count)
    while (choice == Choice.SAMPLE) {
      trials.recordSample(timeOnJvm(rows, gather(rows)))
      choose(rows.count)
    }
    if (choice == Choice.JVM) return pass(rows.count)
    rowsSinceChoice += rows.count
    val start = System.nanoTime()
    val count = runOnDevice(rows)
    if (choice == Choice.TRIAL && count > 0) {
      val onDevice = (System.nanoTime() - start).toDouble / rows.count + rows.overheadNanos
      if (trials.record(onDevice, timeOnJvm(rows, count))) {
        UdfLog.info(udf, s"goes back to the JVM, because ${trials.describeTimes}")
      }
    }
  }

  private def gather(rows: Rows): Int = {
    columns.batch.reserve(rows.count)
    gatherer.gather(rows)
  }

  /** Gives the number of rows that it ran. */
  private def runOnDevice(rows: Rows): Int = {
    val count = gather(rows)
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
          UdfLog.info(udf, "goes back to the JVM, because batch after batch fails on the device")
        }
        0
    }
  }

  /** For each row of the batch, of which `count` reach the call. */
  private def timeOnJvm(rows: Rows, count: Int): Double =
    if (count == 0) 0 else timer.timeOf(rows, gatherer.chosen, count) * count / rows.count
}
