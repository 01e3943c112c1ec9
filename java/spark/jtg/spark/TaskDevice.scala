package jtg.spark

import jtg.internal.scope.TaskQueue
import jtg.runtime.GpuRuntimeException
import jtg.spark.batch.{Batch, Queues}
import org.apache.spark.TaskContext

/** The device that Spark gave a task. It has a queue from its first batch until the task ends, however that is. */
private[spark] final class TaskDevice(task: TaskContext) {
  private val place = new Queues.Place(task.resources().get("gpu").flatMap(_.addresses.headOption).getOrElse(""),
    task.cpus())
  private var queue: TaskQueue = _
  private var hasFailed = false

  task.addTaskCompletionListener[Unit](_ => if (queue != null) Queues.giveBack(place, queue, hasFailed))

  def isGpu: Boolean = place.gpu.nonEmpty

  def label: String = borrowed.device.label

  private def borrowed = {
    if (queue == null) queue = Queues.borrow(place)
    queue
  }

  /** As `Batch.run`. */
  def run(batch: Batch, rows: Int, metrics: DeviceMetrics): Boolean = {
    val own = borrowed
    val start = System.nanoTime()
    try batch.run(own, rows)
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
