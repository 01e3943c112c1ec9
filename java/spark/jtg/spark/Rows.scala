package jtg.spark

import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.vectorized.ColumnarBatch

/** Rows that have been gathered, or that lie in columns. */
private[spark] trait Rows {
  def count: Int

  /** It is good until the next call. */
  def apply(index: Int): InternalRow

  def columns: Option[ColumnarBatch] = None

  /** What each cost to gather, beyond what Spark would have spent on it. */
  def overheadNanos: Double = 0
}
