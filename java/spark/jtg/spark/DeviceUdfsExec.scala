package jtg.spark

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.plans.physical.Partitioning
import org.apache.spark.sql.execution.UnaryExecNode
import org.apache.spark.sql.execution.metric.{SQLMetric, SQLMetrics}
import org.apache.spark.sql.types.DataType

/**
 * A UDF to run ahead, for the rows where `condition` is true.
 *
 * @param code a hash of what it compiles to
 * @param staysOnDevice otherwise an executor leaves it to the JVM while that is faster
 */
final case class DeviceCall(function: Expression, condition: Expression, code: Int, staysOnDevice: Boolean)
  extends BinaryExpression with Unevaluable with NonSQLExpression {
  def udf: ScalaUDF = function.asInstanceOf[ScalaUDF]

  override def left: Expression = function
  override def right: Expression = condition
  override def dataType: DataType = function.dataType
  override def toString: String = if (condition == Literal.TrueLiteral) s"$udf" else s"$udf where $condition"

  override protected def withNewChildrenInternal(newLeft: Expression, newRight: Expression): DeviceCall =
    copy(function = newLeft, condition = newRight)
}

private[spark] final case class DeviceMetrics(deviceRows: SQLMetric, jvmRows: SQLMetric, batches: SQLMetric,
    deviceTime: SQLMetric)

/** Passes its child's rows on, with the two columns of `Prefetched` for each call. */
trait DeviceUdfsExec extends UnaryExecNode {
  def calls: Seq[DeviceCall]
  def added: Seq[Attribute]

  override def output: Seq[Attribute] = child.output ++ added
  override def producedAttributes: AttributeSet = AttributeSet(added)
  override def outputPartitioning: Partitioning = child.outputPartitioning
  override def outputOrdering: Seq[SortOrder] = child.outputOrdering
  override protected def stringArgs: Iterator[Any] = Iterator(calls, added)

  override lazy val metrics: Map[String, SQLMetric] = Map(
    "deviceRows" -> SQLMetrics.createMetric(sparkContext, "rows on the device"),
    "jvmRows" -> SQLMetrics.createMetric(sparkContext, "rows left to the JVM"),
    "batches" -> SQLMetrics.createMetric(sparkContext, "batches on the device"),
    "deviceTime" -> SQLMetrics.createNanoTimingMetric(sparkContext, "device time"))

  private[spark] def newWork: Work =
    Work(calls.map(BindReferences.bindReference(_, child.output)), supportsColumnar,
      DeviceMetrics(metrics("deviceRows"), metrics("jvmRows"), metrics("batches"), metrics("deviceTime")))
}

/** What a task needs of such an operator. */
private[spark] final case class Work(calls: Seq[DeviceCall], isColumnar: Boolean, metrics: DeviceMetrics) {
  def start(device: TaskDevice, partition: Int): Array[CallRunner] = calls.zipWithIndex.map { case (call, position) =>
    // Tasks may share these expressions, some of which keep state. A metric's id is the same in all of them.
    val own = call.freshCopyIfContainsStatefulExpression().asInstanceOf[DeviceCall]
    new CallRunner(own, CallHistory.of(metrics.batches.id, position, isColumnar, call.code), device, metrics, partition)
  }.toArray
}
