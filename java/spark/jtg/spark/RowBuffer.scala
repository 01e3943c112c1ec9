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

  private var words = new Array[Long](0)
  /** In words: that of each row, and the end of the last. */
  private var starts = new Array[Int](1)
  private var count = 0
  private var next = 0
  private var isReady = false
  private var takesRows = false
  /** The rows that the last decision lets pass, and all that passed before. */
  private var stretch = 0
  private var passed = 0L
  private var hasEnded = false
  private var failure: Throwable = _
  private val pointer = new UnsafeRow(fields)

  /** The added columns of the row that `take` gave last. */
  val results = new ColumnarBatchRow(runners.flatMap(_.results.vectors))

  /** How many rows may now pass. The caller counts them down, and then asks again. If none, it must add the next. */
  def letPass(): Int = {
    if (!takesRows) {
      countPassed(stretch)
      takesRows = runners.count(_.choose(coming = 0)) > 0
      // The first stretches are short, in case each row takes long.
      if (!takesRows) stretch = (passed / 2 + 1).min(RowBuffer.LongestStretch).toInt
    }
    stretch
  }

  private def countPassed(rows: Int): Unit = {
    runners.foreach(_.pass(rows))
    passed += rows
    stretch = 0
  }

  /** Tells whether this row has filled the batch. A join may add more before it can stop. */
  def add(row: UnsafeRow): Boolean = {
    val wasFull = isFull
    val start = starts(count)
    val end = Math.addExact(start, row.getSizeInBytes / 8)
    if (end > words.length) words = Array.copyOf(words, end.max(words.length + words.length / 2))
    if (count + 1 == starts.length) starts = Array.copyOf(starts, 2 * starts.length)
    // A bulk copy takes longer to start than a usual row does to copy.
    var word = start
    while (word < end) {
      words(word) = Platform.getLong(row.getBaseObject, row.getBaseOffset + 8L * (word - start))
      word += 1
    }
    count += 1
    starts(count) = end
    isFull && !wasFull
  }

  def isFull: Boolean = count >= capacity || starts(count) >= RowBuffer.MostWords

  /** @param left how many more rows might have passed */
  def end(left: Int): Unit = {
    hasEnded = true
    countPassed(stretch - left)
  }

  /** Spark would have met a failure of the input only after the rows before it. Any other failure is thrown now. */
  def endWith(problem: Throwable): Unit = {
    if (count == 0 || isReady || !NonFatal(problem) || TaskContext.get().isInterrupted()) throw problem
    failure = problem
    end(left = 0)
  }

  /** Whether there is a row to take. It runs a batch that is complete. */
  def hasRow: Boolean = {
    if (isReady && next == count) {
      count = 0
      next = 0
      isReady = false
      takesRows = false
    } else if (!isReady && count > 0 && (isFull || hasEnded)) {
      isReady = true
      runners.foreach(_.run(rows))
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
    pointer.pointTo(words, Platform.LONG_ARRAY_OFFSET + 8L * starts(index), 8 * (starts(index + 1) - starts(index)))
    pointer
  }

  private val rows = new Rows {
    override def count: Int = RowBuffer.this.count
    override def apply(index: Int): InternalRow = rowAt(index)
    /** A row is written, copied and read again. Measured, and with what a trial adds to the JVM's time. */
    override def overheadNanos: Double = 25 + 2.0 * starts(count) / count
  }
}

private object RowBuffer {
  private val MostWords = 2 << 20
  private val LongestStretch = 16384L
}
