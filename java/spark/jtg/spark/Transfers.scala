package jtg.spark

import jtg.spark.batch.{ArrayArguments, ArrayResults, Column, Numbers}
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.util.ArrayData
import org.apache.spark.sql.execution.vectorized.WritableColumnVector
import org.apache.spark.sql.types.{ArrayType, DataType}
import org.apache.spark.sql.vectorized.ColumnVector

/** Copies values between Spark's rows and vectors, and a batch's columns. */
private[spark] object Transfers {
  /** False for an array with a null in it, which only Spark can hand to a UDF. */
  def read(row: InternalRow, ordinal: Int, to: Column, place: Int): Boolean = {
    val isNull = row.isNullAt(ordinal)
    to match {
      case numbers: Numbers =>
        numbers.isNull(place) = isNull
        if (!isNull) readNumber(row, ordinal, numbers.values, place)
        true
      case arrays: ArrayArguments =>
        val elements = if (isNull) null else row.getArray(ordinal)
        val isWhole = isNull || !hasNull(elements)
        if (isWhole) arrays.rows(place) = if (isNull) null else toArray(elements, arrays.rows)
        isWhole
      case _ => throw new IllegalArgumentException(s"$to holds no arguments")
    }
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
  def read(vector: ColumnVector, rows: Int, to: Numbers): Unit = {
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
    java.util.Arrays.fill(to.isNull, 0, rows, false)
  }

  /** False for a null that the UDF's type rules out, which is left for Spark to deal with. */
  def write(from: Column, place: Int, dataType: DataType, isNullable: Boolean, to: WritableColumnVector,
      row: Int): Boolean = (from, dataType) match {
    case (arrays: ArrayResults, ArrayType(_, containsNull)) if arrays.lengths(place) != ArrayResults.NULL =>
      val length = arrays.lengths(place)
      val elements = to.arrayData()
      val first = elements.appendNotNulls(length)
      to.putArray(row, first, length)
      (0 until length).forall(i => write(arrays.elements, place * arrays.stride + i, containsNull, elements, first + i))
    case (numbers: Numbers, _) => write(numbers, place, isNullable, to, row)
    case _ =>
      to.putNull(row)
      isNullable
  }

  private def write(from: Numbers, place: Int, isNullable: Boolean, to: WritableColumnVector, row: Int): Boolean = {
    if (from.isNull(place)) to.putNull(row)
    else from.values match {
      case array: Array[Double] => to.putDouble(row, array(place))
      case array: Array[Long] => to.putLong(row, array(place))
      case array: Array[Int] => to.putInt(row, array(place))
      case array: Array[Float] => to.putFloat(row, array(place))
      case array: Array[Short] => to.putShort(row, array(place))
      case array: Array[Byte] => to.putByte(row, array(place))
      case array => to.putBoolean(row, array.asInstanceOf[Array[Boolean]](place))
    }
    isNullable || !from.isNull(place)
  }
}
