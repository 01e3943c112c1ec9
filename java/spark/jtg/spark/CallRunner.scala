package jtg.spark

import scala.util.control.NonFatal

import jtg.spark.batch.{Numbers, Trials, Unsuitable}
import jtg.spark.batch.Trials.Choice
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector
import org.apache.spark.sql.types.BooleanType
import org.apache.spark.sql.vectorized.{ColumnarBatch, ColumnVector}

/** Rows that have been gathered, or that lie in columns. */
private[spark] trait Rows {
  def count: Int

  /** It is good until the next call. */
  def apply(index: Int): InternalRow

  def columns: Option[ColumnarBatch] = None

  /** What each cost to gather, beyond what Spark would have spent on it. */
  def overheadNanos: Double = 0
}

/** One task's runs of one call, whose expressions are bound to the rows. It fills the columns of `Prefetched`. */
private[spark] final class CallRunner(call: DeviceCall, trials: Trials, device: TaskDevice, metrics: DeviceMetrics,
    partition: Int) {
  private val udf = call.udf
  private val done = new OnHeapColumnVector(0, BooleanType)
  private val result = new OnHeapColumnVector(0, udf.dataType)
  val vectors: Seq[ColumnVector] = Seq(done, result)

  private val columns = new UdfColumns(udf)
  private val isConditional = call.condition != Literal.TrueLiteral
  private lazy val condition = initialized(Predicate.create(call.condition))(_.initialize(partition))
  private lazy val arguments = initialized(UnsafeProjection.create(udf.children))(_.initialize(partition))
  private lazy val onJvm = initialized(UnsafeProjection.create(Seq(udf)))(_.initialize(partition))
  /** Where the arguments lie, if they need no computing. */
  private val ordinals = Some(udf.children.map {
    case KnownNotNull(argument) => argument
    case argument => argument
  }.collect { case column: BoundReference => column.ordinal }.toArray).filter(_.length == udf.children.length)
  /** Of the rows that went into the batch. */
  private var chosen = new Array[Int](0)
  private var choice = Choice.DEVICE
  private var hasWarned = false

  private def initialized[T](evaluator: T)(initialize: T => Unit): T = {
    initialize(evaluator)
    evaluator
  }

  /** Comes before each batch, and tells whether this call wants its rows. */
  def choose(): Boolean = {
    choice = if (call.staysOnDevice) Choice.DEVICE else trials.next()
    choice != Choice.JVM
  }

  def run(rows: Rows): Unit = {
    for (vector <- Seq(done, result)) {
      vector.reset()
      vector.reserve(rows.count)
    }
    done.putBooleans(0, rows.count, false)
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
    val count = gather(rows)
    try {
      if (count > 0 && !device.run(udf, columns.batch, count, metrics)) return runOnDevice(rows)
      scatter(count)
      metrics.deviceRows += count
      count
    } catch {
      case reason: Unsuitable =>
        if (!hasWarned) UdfLog.warn(udf, s"leaves a batch to the JVM, because ${reason.getMessage}")
        hasWarned = true
        metrics.jvmRows += count
        // A batch that fails each time is no faster than any JVM.
        if (choice == Choice.TRIAL && trials.record(Double.PositiveInfinity, 0)) {
          UdfLog.info(udf, "goes to the JVM, because the device fails on batch after batch")
        }
        0
    }
  }

  private def gather(rows: Rows): Int = {
    columns.batch.reserve(rows.count)
    if (chosen.length < rows.count) chosen = new Array(rows.count)
    if (gatherWhole(rows)) return rows.count
    var count = 0
    var index = 0
    while (index < rows.count) {
      chosen(count) = index
      if (gatherOne(rows(index), count)) count += 1
      index += 1
    }
    count
  }

  private def gatherWhole(rows: Rows): Boolean = rows.columns.zip(ordinals).exists { case (batch, places) =>
    val sources = places.map(batch.column)
    val isPlain = !columns.takesArray && !sources.exists(_.hasNull) && holdsWithoutNulls(call.condition, batch)
    if (isPlain) {
      sources.lazyZip(columns.arguments).foreach((from, to) => Transfers.read(from, rows.count, to.asInstanceOf[Numbers]))
      java.util.Arrays.setAll(chosen, (index: Int) => index)
    }
    isPlain
  }

  /** Spark tests each primitive argument of a Scala UDF for null. */
  private def holdsWithoutNulls(test: Expression, batch: ColumnarBatch): Boolean = {
    def isFalse(each: Expression): Boolean = each match {
      case IsNull(column: BoundReference) => !batch.column(column.ordinal).hasNull
      case Or(left, right) => isFalse(left) && isFalse(right)
      case _ => false
    }
    test match {
      case Not(EqualNullSafe(anyNull, Literal.TrueLiteral)) => isFalse(anyNull)
      case _ => !isConditional
    }
  }

  /** Spark meets a failure again if it ever gets that far. */
  private def gatherOne(row: InternalRow, place: Int): Boolean =
    try {
      (!isConditional || condition.eval(row)) && {
        val source = if (ordinals.isEmpty) arguments(row) else row
        var position = 0
        while (position < columns.arguments.length && Transfers.read(source,
          if (ordinals.isEmpty) position else ordinals.get(position), columns.arguments(position), place)) position += 1
        if (position < columns.arguments.length) metrics.jvmRows += 1
        position == columns.arguments.length
      }
    } catch {
      case NonFatal(_) => false
    }

  private def scatter(count: Int): Unit = {
    var place = 0
    while (place < count) {
      val row = chosen(place)
      done.putBoolean(row, Transfers.write(columns.results, place, udf.dataType, udf.nullable, result, row))
      place += 1
    }
  }

  /** Of one row, in nanoseconds. It takes rows from all over the batch, for a millisecond. */
  private def timeOnJvm(rows: Rows, count: Int): Double = {
    val project = onJvm
    val start = System.nanoTime()
    var taken = 0
    var stretch = 1
    while (taken < count && System.nanoTime() - start < 1000000) {
      // Neighbours, since the JIT's code may gain from their order.
      val first = (taken * 7919L % (count - stretch + 1)).toInt
      for (place <- first until first + stretch) {
        try project(rows(chosen(place))) catch { case NonFatal(_) => }
      }
      taken += stretch
      stretch = (stretch * 2).min(count).min(256)
    }
    (System.nanoTime() - start).toDouble / taken
  }
}
