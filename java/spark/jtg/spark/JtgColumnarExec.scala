package jtg.spark

import org.apache.spark.TaskContext
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions.Attribute
import org.apache.spark.sql.execution.SparkPlan
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector
import org.apache.spark.sql.vectorized.ColumnarBatch

/** Runs UDFs on a source's own batches, and copies none of its other columns. */
final case class JtgColumnarExec(calls: Seq[DeviceCall], added: Seq[Attribute], child: SparkPlan)
  extends DeviceUdfsExec {
  override def supportsColumnar: Boolean = true

  override def vectorTypes: Option[Seq[String]] =
    child.vectorTypes.map(_ ++ added.map(_ => classOf[OnHeapColumnVector].getName))

  override protected def doExecute(): RDD[InternalRow] =
    throw new IllegalStateException(s"$nodeName gives only batches")

  override protected def doExecuteColumnar(): RDD[ColumnarBatch] = {
    val work = newWork
    child.executeColumnar().mapPartitionsWithIndex({ (partition, batches) =>
      val runners = work.start(new TaskDevice(TaskContext.get()), partition)
      batches.map { batch =>
        val rows = new RowsOfBatch(batch)
        for (runner <- runners) {
          runner.choose(rows.count)
          runner.run(rows)
        }
        val columns = Array.tabulate(batch.numCols)(batch.column) ++ runners.flatMap(_.results.vectors)
        new ColumnarBatch(columns, batch.numRows)
      }
    }, preservesPartitioning = true)
  }

  override protected def withNewChildInternal(newChild: SparkPlan): SparkPlan = copy(child = newChild)
}

private final class RowsOfBatch(batch: ColumnarBatch) extends Rows {
  override val count: Int = batch.numRows
  override def apply(index: Int): InternalRow = batch.getRow(index)
  override def columns: Option[ColumnarBatch] = Some(batch)
}
