package jtg.spark

import scala.util.control.NonFatal

import org.apache.spark.TaskContext
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions.UnsafeRow
import org.apache.spark.sql.vectorized.ColumnarBatchRow
import org.apache.spark.unsafe.Platform

/**
 * Gathers a task's rows into batches, and gives them out again with the results. While the JVM is faster for all calls
 * it takes none, and they pass straight on. Generated code calls it, so it is public.
 */
final class RowBuffer private[spark] (work: Work, fields: Int, batchRows: Option[Int], partition: Int) {
  private val device = new TaskDevice(TaskContext.get())
  private val runners = work.start(device, partition)
  private val capacity = batchRows.getOrElse(if (device.isGpu) 65536 else 4096)

  private var bytes = new Array[Byte](0)
  /** Of each row, and the end of the last. */
  private var starts = new Array[Int](1)
  private var count = 0
  private var next = 0
  private var isReady = false
  private var passed = 0
  private var takesRows = chooseAll()
  private var hasEnded = false
  private var failure: Throwable = _
  private val pointer = new UnsafeRow(fields)

  /** The added columns of the row that `take` gave last. */
  val results = new ColumnarBatchRow(runners.flatMap(_.vectors))

  private def chooseAll() = runners.count(_.choose()) > 0

  /** Whether the next row must be added. If not, it counts as having passed. */
  def wantsRow(): Boolean = takesRows || {
    passed += 1
    if (passed == capacity) {
      countPassed()
      takesRows = chooseAll()
    }
    false
  }

  private def countPassed(): Unit = {
    work.metrics.jvmRows += passed.toLong * runners.length
    passed = 0
  }

  /** Tells whether this row has filled the batch. A join may add more before it can stop. */
  def add(row: UnsafeRow): Boolean = {
    val wasFull = isFull
    val end = Math.addExact(starts(count), row.getSizeInBytes)
    if (end > bytes.length) bytes = Array.copyOf(bytes, end.max(bytes.length + bytes.length / 2))
    if (count + 1 == starts.length) starts = Array.copyOf(starts, 2 * starts.length)
    row.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET.toLong + starts(count))
    count += 1
    starts(count) = end
    isFull && !wasFull
  }

  def isFull: Boolean = count >= capacity || starts(count) >= RowBuffer.MostBytes

  def end(): Unit = {
    hasEnded = true
    countPassed()
  }

  /** Spark would have met a failure of the input only after the rows before it. */
  def endWith(problem: Throwable): Unit = {
    if (count == 0 || !NonFatal(problem) || TaskContext.get().isInterrupted()) throw problem
    failure = problem
    end()
  }

  /** Whether there is a row to take. It runs a batch that is complete. */
  def hasRow: Boolean = {
    if (isReady && next == count) {
      count = 0
      next = 0
      isReady = false
      takesRows = hasEnded || chooseAll()
    } else if (!isReady && count > 0 && (isFull || hasEnded)) {
      runners.foreach(_.run(rows))
      isReady = true
    }
    isReady
  }

  def take(): UnsafeRow = {
    results.rowId = next
    next += 1
    rowAt(next - 1)
  }

  /** Once there is no row to take. */
  def isExhausted: Boolean = if (failure != null) throw failure else hasEnded

  private def rowAt(index: Int) = {
    pointer.pointTo(bytes, Platform.BYTE_ARRAY_OFFSET.toLong + starts(index), starts(index + 1) - starts(index))
    pointer
  }

  private val rows = new Rows {
    override def count: Int = RowBuffer.this.count
    override def apply(index: Int): InternalRow = rowAt(index)
    /** A row is written, copied, and read again. */
    override def overheadNanos: Double = 15 + 0.5 * starts(count) / count
  }
}

private object RowBuffer {
  private val MostBytes = 16 << 20
}
