package jtg.spark

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.plans.{InnerLike, LeftAnti, LeftSemi}
import org.apache.spark.sql.execution._
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec
import org.apache.spark.sql.execution.exchange.Exchange
import org.apache.spark.sql.execution.joins.BaseJoinExec

/**
 * What the operators above one ask of it. Spark's generated code computes a column only when it is first read, and
 * stops at a limit. A batch must not compute more than that, which might fail or never end.
 *
 * @param always the columns that are read of every row; none if all are
 */
private[spark] final case class Demand(always: Option[AttributeSet], hasLimit: Boolean) extends PredicateHelper {
  def reads(column: Attribute): Boolean = always.forall(_.contains(column))

  /** What `parent` asks of `child`, if this is asked of `parent`. */
  def below(parent: SparkPlan, child: SparkPlan): Demand = {
    def readBy(expressions: Seq[Expression]) = AttributeSet(expressions.flatMap(CallSites.surelyRead))
    parent match {
      case _: CollectLimitExec | _: LocalLimitExec | _: GlobalLimitExec => Demand(None, hasLimit = true)
      case _: SortExec | _: BaseAggregateExec | _: Exchange | _: TakeOrderedAndProjectExec => Demand.All
      case generated: CodegenSupport =>
        val later = generated match {
          case project: ProjectExec => readBy(project.projectList.filter(column => reads(column.toAttribute)))
          case filter: FilterExec =>
            val (nullTests, others) = splitConjunctivePredicates(filter.condition).partition {
              case IsNotNull(_: Attribute) => true
              case _ => false
            }
            readBy(nullTests ++ others.take(1))
          case _ if Demand.dropsRows(parent) => AttributeSet.empty
          case _ => always.getOrElse(child.outputSet)
        }
        copy(always = Some(generated.usedInputs ++ later))
      case _ => copy(always = None)
    }
  }

  /** Why no batch may be made of the rows of `source`, of which this is asked. */
  def obstacle(source: SparkPlan): Option[String] =
    if (hasLimit) Some("the query stops at a limit, which a batch would run past")
    else Demand.deferredIn(source).find(!reads(_)).map { column =>
      s"a batch would compute the column ${column.name} for rows that Spark does not compute it for"
    }
}

private[spark] object Demand extends PredicateHelper {
  val All: Demand = Demand(None, hasLimit = false)

  private def dropsRows(plan: SparkPlan) = plan match {
    case join: BaseJoinExec => join.joinType.isInstanceOf[InnerLike] || Seq(LeftSemi, LeftAnti).contains(join.joinType)
    case generate: GenerateExec => !generate.outer
    case _ => plan.isInstanceOf[SampleExec]
  }

  /** The columns that have not been computed yet when a row leaves the operator. */
  private def deferredIn(plan: SparkPlan): Seq[Attribute] = {
    def computedIn(columns: Seq[NamedExpression], earlier: Seq[Attribute]) = columns.filter {
      case Alias(column: Attribute, _) => earlier.exists(_.exprId == column.exprId)
      case column: Attribute => earlier.exists(_.exprId == column.exprId)
      case column => column.deterministic && column.references.nonEmpty
    }.map(_.toAttribute)
    plan match {
      case project: ProjectExec =>
        computedIn(project.projectList, deferredIn(project.child).filterNot(project.usedInputs.contains))
      case filter: FilterExec =>
        val tested = AttributeSet(splitConjunctivePredicates(filter.condition).flatMap(CallSites.surelyRead))
        deferredIn(filter.child).filterNot(tested.contains)
      case aggregate: BaseAggregateExec => computedIn(aggregate.resultExpressions, Nil)
      case _: SortExec | _: DeviceUdfsExec => Nil
      case generated: CodegenSupport =>
        plan.output.filter((AttributeSet(plan.children.flatMap(deferredIn)) -- generated.usedInputs).contains)
      case _ => Nil
    }
  }
}
