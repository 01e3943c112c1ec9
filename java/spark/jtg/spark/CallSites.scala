package jtg.spark

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.expressions.aggregate.{AggregateExpression, First}

/**
 * A call of a UDF within an expression.
 *
 * @param conditions Spark reaches it if all of these are true. None where that cannot be told ahead.
 */
private[spark] final case class CallSite(udf: ScalaUDF, conditions: Option[Seq[Expression]])

private[spark] object CallSites {
  /**
   * Replaces each call that has no mark yet. Those in its arguments and its conditions come before it.
   *
   * @param always hears of each part that has a call and no condition, once its calls have been replaced
   */
  def replace(root: Expression, conditions: Seq[Expression], always: Expression => Unit = _ => ())(
      by: CallSite => Expression): Expression = {
    def visit(expression: Expression, reached: Option[Seq[Expression]]): Expression = expression match {
      case Prefetched() | OnJvm(_, _) => expression
      case _ if !hasUdf(expression) => expression
      case _ =>
        val children = expression.children.foldLeft(Vector.empty[Expression]) { (earlier, child) =>
          val more = conditionsOfChild(expression, earlier)
          earlier :+ visit(child, reached.zip(more).map { case (outer, inner) => outer ++ inner })
        }
        val replaced = expression.withNewChildren(children) match {
          case udf: ScalaUDF => by(CallSite(udf, reached))
          case other => other
        }
        if (reached.contains(Nil)) always(replaced)
        replaced
    }
    visit(root, Some(conditions))
  }

  /** The columns that evaluating the expression is sure to read. */
  def surelyRead(expression: Expression): Seq[Attribute] = expression match {
    case column: Attribute => Seq(column)
    case _ => expression.children.indices
      .filter(position => conditionsOfChild(expression, expression.children.take(position)).contains(Nil))
      .flatMap(position => surelyRead(expression.children(position)))
  }

  private def hasUdf(expression: Expression) = expression.exists(_.isInstanceOf[ScalaUDF])

  /** When Spark evaluates the child that comes after `earlier`. */
  private def conditionsOfChild(parent: Expression, earlier: Seq[Expression]): Option[Seq[Expression]] = {
    def isNot(value: Boolean)(test: Expression) = Not(EqualNullSafe(test, Literal(value)))
    parent match {
      // The children alternate between tests and values, and end with the value for the rest.
      case _: If | _: CaseWhen =>
        val (passedOver, own) = earlier.grouped(2).toSeq.partition(_.length == 2)
        Some(passedOver.map(branch => isNot(true)(branch.head)) ++ own.flatten)
      case _: And => Some(earlier.map(isNot(false)))
      case _: Or => Some(earlier.map(isNot(true)))
      case _: Coalesce => Some(earlier.map(IsNull(_)))
      case _: NaNvl => Some(earlier.map(IsNaN(_)))
      case aggregate: AggregateExpression => Some(aggregate.filter.filter(_ => earlier.isEmpty).toSeq)
      case _: ConditionalExpression | _: LambdaFunction | _: First => None
      case _: In | _: Elt if earlier.nonEmpty => None
      // Most operators stop at a null. Waiting for another UDF's result would cost a batch more for each operand.
      case division: DivModLike if earlier.isEmpty && !division.right.foldable && !hasUdf(division.right) =>
        Some(Seq(Not(EqualTo(division.right, Literal.default(division.right.dataType)))))
      case _: DivModLike => Some(Nil)
      case _ if parent.nullIntolerant => Some(earlier.filter(each => each.nullable && !hasUdf(each)).map(IsNotNull(_)))
      case _ => Some(Nil)
    }
  }
}
