package jtg.spark

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.types.{BooleanType, MetadataBuilder}

/** A UDF that stays on the JVM. It only tells `explain` why. */
final case class OnJvm(child: Expression, reason: String) extends TaggingExpression with NonSQLExpression {
  /** Spark calls equal UDFs of one row only once, whatever is said of them. */
  override lazy val canonicalized: Expression = OnJvm(child.canonicalized, "")

  override def toString: String = s"$child /* jtg: on the JVM, because $reason */"

  override protected def withNewChildInternal(newChild: Expression): OnJvm = copy(child = newChild)
}

/**
 * What stands for a UDF that a device runs ahead: `if (done) result else udf(...)`. So Spark itself calls the UDF for
 * each row that the device has left, at the point where it always would have, and fails as it always would have.
 */
private[spark] object Prefetched {
  private val mark = new MetadataBuilder().putBoolean("jtg", true).build()

  /** The columns `done` and `result`. */
  def newColumns(udf: ScalaUDF): Seq[Attribute] =
    Seq(AttributeReference("jtg_done", BooleanType, nullable = false, mark)(),
      AttributeReference("jtg_result", udf.dataType)())

  def apply(columns: Seq[Attribute], udf: ScalaUDF): Expression =
    If(columns(0), if (udf.nullable) columns(1) else KnownNotNull(columns(1)), udf)

  def unapply(expression: Expression): Boolean = expression match {
    case If(done: Attribute, _, _) => done.metadata == mark
    case _ => false
  }
}
