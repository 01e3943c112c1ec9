package jtg.spark

import java.util.Arrays

import scala.util.control.NonFatal

import jtg.spark.batch.{ArrayArguments, Column, Numbers}
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.util.ArrayData
import org.apache.spark.sql.vectorized.{ColumnarBatch, ColumnVector}

/** Fills a batch with the arguments of the rows that reach a call, whose expressions are bound to those rows. */
private[spark] final class Gatherer(call: DeviceCall, columns: Array[Column], partition: Int) {
  import Gatherer._

  private val arguments = call.udf.children.map {
    case KnownNotNull(argument) => argument
    case argument => argument
  }
  /** Null unless an argument needs computing. */
  private val projection =
    if (arguments.forall(_.isInstanceOf[BoundReference])) null else MutableProjection.create(arguments)
  private val ordinals =
    if (projection == null) arguments.map(_.asInstanceOf[BoundReference].ordinal).toArray else arguments.indices.toArray
  /** Null if all rows reach the call. */
  private val condition = if (call.condition == Literal.TrueLiteral) null else Predicate.create(call.condition)
  Option(projection).foreach(_.initialize(partition))
  Option(condition).foreach(_.initialize(partition))

  /** The row that each place in the batch stands for. */
  var chosen = new Array[Int](0)
  /** How many rows of the last batch reach the call, but are not for a device. */
  var declined = 0

  /** Gives the number of places that it filled. */
  def gather(rows: Rows): Int = {
    if (chosen.length < rows.count) chosen = new Array(rows.count)
    declined = 0
    if (rows.columns.exists(gatherWhole)) return rows.count
    var count = 0
    var index = 0
    while (index < rows.count) {
      chosen(count) = index
      if (gatherOne(rows(index), count)) count += 1
      index += 1
    }
    count
  }

  /** Spark meets a failure again if it ever gets that far. */
  private def gatherOne(row: InternalRow, place: Int): Boolean =
    try {
      (condition == null || condition.eval(row)) && {
        val source = if (projection == null) row else projection(row)
        var position = 0
        while (position < columns.length && read(source, ordinals(position), columns(position), place)) position += 1
        if (position < columns.length) declined += 1
        position == columns.length
      }
    } catch {
      case NonFatal(_) => false
    }

  private def gatherWhole(batch: ColumnarBatch): Boolean = {
    val isPlain = projection == null && columns.forall(_.isInstanceOf[Numbers]) &&
      !ordinals.exists(batch.column(_).hasNull) && isMetByAll(batch)
    if (isPlain) {
      ordinals.lazyZip(columns).foreach((from, to) => read(batch.column(from), batch.numRows, to.asInstanceOf[Numbers]))
      Arrays.setAll(chosen, (index: Int) => index)
    }
    isPlain
  }

  /** Spark tests each primitive argument of a Scala UDF for null. */
  private def isMetByAll(batch: ColumnarBatch): Boolean = {
    def isFalse(test: Expression): Boolean = test match {
      case IsNull(column: BoundReference) => !batch.column(column.ordinal).hasNull
      case Or(left, right) => isFalse(left) && isFalse(right)
      case _ => false
    }
    def isTrue(test: Expression): Boolean = test match {
      case Not(EqualNullSafe(anyNull, Literal.TrueLiteral)) => isFalse(anyNull)
      case IsNotNull(value) => isFalse(IsNull(value))
      case And(left, right) => isTrue(left) && isTrue(right)
      case _ => test == Literal.TrueLiteral
    }
    isTrue(call.condition)
  }
}

private object Gatherer {
  /** False for an array with a null in it, which only Spark can hand to a UDF. */
  private def read(row: InternalRow, ordinal: Int, to: Column, place: Int): Boolean = to match {
    case numbers: Numbers =>
      numbers.isNull(place) = row.isNullAt(ordinal)
      if (!numbers.isNull(place)) readNumber(row, ordinal, numbers.values, place)
      true
    case _ =>
      val rows = to.asInstanceOf[ArrayArguments].rows
      val elements = if (row.isNullAt(ordinal)) null else row.getArray(ordinal)
      val isWhole = elements == null || !hasNull(elements)
      if (isWhole) rows(place) = if (elements == null) null else toArray(elements, rows)
      isWhole
  }

  private def readNumber(row: InternalRow, ordinal: Int, values: AnyRef, place: Int): Unit = values match {
    case array: Array[Double] => array(place) = row.getDouble(ordinal)
    case array: Array[Long] => array(place) = row.getLong(ordinal)
    case array: Array[Int] => array(place) = row.getInt(ordinal)
    case array: Array[Float] => array(place) = row.getFloat(ordinal)
    case array: Array[Short] => array(place) = row.getShort(ordinal)
    case array: Array[Byte] => array(place) = row.getByte(ordinal)
    case array => array.asInstanceOf[Array[Boolean]](place) = row.getBoolean(ordinal)
  }

  private def hasNull(elements: ArrayData): Boolean = {
    var index = elements.numElements() - 1
    while (index >= 0 && !elements.isNullAt(index)) index -= 1
    index >= 0
  }

  private def toArray(elements: ArrayData, like: AnyRef): AnyRef = like match {
    case _: Array[Array[Double]] => elements.toDoubleArray()
    case _: Array[Array[Long]] => elements.toLongArray()
    case _: Array[Array[Int]] => elements.toIntArray()
    case _: Array[Array[Float]] => elements.toFloatArray()
    case _: Array[Array[Short]] => elements.toShortArray()
    case _: Array[Array[Byte]] => elements.toByteArray()
    case _ => elements.toBooleanArray()
  }

  /** A whole vector without nulls. */
  private def read(vector: ColumnVector, rows: Int, to: Numbers): Unit = {
    val values = to.values match {
      case _: Array[Double] => vector.getDoubles(0, rows)
      case _: Array[Long] => vector.getLongs(0, rows)
      case _: Array[Int] => vector.getInts(0, rows)
      case _: Array[Float] => vector.getFloats(0, rows)
      case _: Array[Short] => vector.getShorts(0, rows)
      case _: Array[Byte] => vector.getBytes(0, rows)
      case _ => vector.getBooleans(0, rows)
    }
    System.arraycopy(values, 0, to.values, 0, rows)
    Arrays.fill(to.isNull, 0, rows, false)
  }
}
