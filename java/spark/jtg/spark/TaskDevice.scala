package jtg.spark

import jtg.internal.TaskQueue
import jtg.runtime.GpuRuntimeException
import jtg.spark.batch.{Batch, Queues}
import org.apache.spark.TaskContext
import org.apache.spark.sql.catalyst.expressions.ScalaUDF

/** The device that Spark gave a task. It has a queue from its first batch until the task ends, however that is. */
private[spark] final class TaskDevice(task: TaskContext) {
  private val place = new Queues.Place(task.resources().get("gpu").flatMap(_.addresses.headOption).getOrElse(""),
    task.cpus())
  private var queue: TaskQueue = _
  private var hasFailed = false

  task.addTaskCompletionListener[Unit](_ => if (queue != null) Queues.giveBack(place, queue, hasFailed))

  def isGpu: Boolean = place.gpu.nonEmpty

  /** As `Batch.run`. */
  def run(udf: ScalaUDF, batch: Batch, rows: Int, metrics: DeviceMetrics): Boolean = {
    if (queue == null) {
      queue = Queues.borrow(place)
      UdfLog.once(udf, s"runs on ${queue.device.label}")
    }
    val start = System.nanoTime()
    try batch.run(queue, rows)
    catch {
      case failure: GpuRuntimeException =>
        hasFailed = true
        throw failure
    } finally {
      metrics.batches += 1
      metrics.deviceTime += System.nanoTime() - start
    }
  }
}
