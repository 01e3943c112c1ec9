package jtg.spark

import jtg.spark.batch.{ArrayResults, Column, Numbers}
import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.apache.spark.sql.execution.vectorized.{OnHeapColumnVector, WritableColumnVector}
import org.apache.spark.sql.types.{ArrayType, BooleanType}
import org.apache.spark.sql.vectorized.ColumnVector

/** The two columns of `Prefetched` for one batch. A null that the UDF's type rules out is left to Spark. */
private[spark] final class Results(udf: ScalaUDF) {
  private val done = new OnHeapColumnVector(0, BooleanType)
  private val values = new OnHeapColumnVector(0, udf.dataType)
  private var rows = 0

  val vectors: Seq[ColumnVector] = Seq(done, values)

  /** Leaves so many rows to the JVM. */
  def clear(count: Int): Unit = {
    rows = count
    for (vector <- Seq(done, values)) {
      vector.reset()
      vector.reserve(count)
    }
    done.putBooleans(0, count, false)
  }

  /** `chosen` has the row of each of the batch's `count` places, in order. */
  def take(from: Column, chosen: Array[Int], count: Int): Unit = {
    var first = 0
    while (first < count) {
      var length = 1
      from match {
        case numbers: Numbers =>
          if (count == rows) length = count
          else while (first + length < count && chosen(first + length) == chosen(first) + length) length += 1
          done.putBooleans(chosen(first), length, put(numbers, first, length, udf.nullable, values, chosen(first)))
        case arrays => done.putBoolean(chosen(first), putArray(arrays.asInstanceOf[ArrayResults], first, chosen(first)))
      }
      first += length
    }
  }

  private def putArray(from: ArrayResults, place: Int, row: Int): Boolean = from.lengths(place) match {
    case ArrayResults.NULL =>
      values.putNull(row)
      udf.nullable
    case length =>
      val first = values.arrayData().appendNotNulls(length)
      values.putArray(row, first, length)
      put(from.elements, place * from.stride, length, udf.dataType.asInstanceOf[ArrayType].containsNull,
        values.arrayData(), first)
  }

  /** Tells whether the numbers suit the type. */
  private def put(from: Numbers, first: Int, length: Int, mayBeNull: Boolean, to: WritableColumnVector,
      row: Int): Boolean = {
    from.values match {
      case array: Array[Double] => to.putDoubles(row, length, array, first)
      case array: Array[Long] => to.putLongs(row, length, array, first)
      case array: Array[Int] => to.putInts(row, length, array, first)
      case array: Array[Float] => to.putFloats(row, length, array, first)
      case array: Array[Short] => to.putShorts(row, length, array, first)
      case array: Array[Byte] => to.putBytes(row, length, array, first)
      case array => for (i <- 0 until length) to.putBoolean(row + i, array.asInstanceOf[Array[Boolean]](first + i))
    }
    var suits = true
    var i = 0
    while (i < length) {
      if (from.isNull(first + i)) {
        to.putNull(row + i)
        suits = mayBeNull
      }
      i += 1
    }
    suits
  }
}
