package jtg.spark

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.expressions.aggregate.{AggregateExpression, Complete, Partial}
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.execution._
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec
import org.apache.spark.sql.execution.joins.BaseJoinExec

/** Puts a device's operator beneath each operator whose UDFs it can run, and marks the other UDFs. */
private[spark] object PlaceUdfs extends Rule[SparkPlan] with PredicateHelper {
  override def apply(plan: SparkPlan): SparkPlan = {
    if (!plan.exists(hasUdf)) return plan
    val settings = Settings.of(conf)
    val readsFileName = plan.exists(_.expressions.exists(_.exists {
      case InputFileName() | InputFileBlockStart() | InputFileBlockLength() => true
      case _ => false
    }))
    val obstacle =
      if (settings.isOff) Some(s"${Settings.Offload} is never")
      else Option.when(readsFileName)("the query asks for its input file, which a batch may run ahead of")
    place(plan, settings, obstacle, Demand.All)
  }

  private def hasUdf(plan: SparkPlan) = plan.expressions.exists(_.exists(_.isInstanceOf[ScalaUDF]))

  private def place(plan: SparkPlan, settings: Settings, obstacle: Option[String], demand: Demand): SparkPlan = {
    val node = plan.withNewChildren(plan.children.map { child =>
      place(child, settings, obstacle, demand.below(plan, child))
    })
    def below(child: SparkPlan) =
      new Placement(child, settings, obstacle.orElse(demand.below(node, child).obstacle(child)))
    val placed = node match {
      // A scan only shows the filters that are above it.
      case _: DeviceUdfsExec | _: LeafExecNode => node
      case _ if !hasUdf(node) => node
      case project: ProjectExec => inProject(project, below(project.child), demand)
      case filter: FilterExec => inFilter(filter, below(filter.child))
      case aggregate: BaseAggregateExec => inAggregate(aggregate, below(aggregate.child))
      case _ => elsewhere(node)
    }
    placed.copyTagsFrom(node)
    placed
  }

  private def inProject(project: ProjectExec, placement: Placement, demand: Demand): SparkPlan = {
    val columns = project.projectList.map { column =>
      if (demand.reads(column.toAttribute)) placement.rewrite(column, Nil)
      else Placement.markAll(column, "a later step, such as a join, decides which rows need it")
    }
    ProjectExec(columns.map(placement.finish(_).asInstanceOf[NamedExpression]), placement.child)
  }

  /** Spark may test a column for null early, but runs the other tests in order. */
  private def inFilter(filter: FilterExec, placement: Placement): SparkPlan = {
    val tests = splitConjunctivePredicates(filter.condition)
    val nullTests = tests.collect { case test @ IsNotNull(_: Attribute) => test }
    val rewritten = tests.foldLeft(Vector.empty[Expression]) { (earlier, test) =>
      earlier :+ placement.rewrite(test, (nullTests ++ earlier).distinct)
    }
    val placed = FilterExec(placement.finish(rewritten.reduce(And(_, _))), placement.child)
    placed.copyTagsFrom(filter)
    if (placed.child eq filter.child) placed else ProjectExec(filter.output, placed)
  }

  /** An aggregate that merges partial results has the same expressions, but does not evaluate them. */
  private def inAggregate(aggregate: BaseAggregateExec, placement: Placement): SparkPlan = {
    val rewritten = aggregate.mapExpressions {
      case function: AggregateExpression =>
        if (function.mode == Partial || function.mode == Complete) placement.rewrite(function, Nil) else function
      case other => Placement.markAll(other, "it is in the key of an aggregate, or is applied to its result")
    }
    rewritten.mapExpressions(placement.finish).withNewChildren(Seq(placement.child))
  }

  /** A mark in a key would make Spark take it for another key, so those are only logged. */
  private def elsewhere(node: SparkPlan): SparkPlan = {
    val reason = s"jtg runs the UDFs of projections, filters and aggregates, and this one is in a ${node.nodeName}"
    val markable = node match {
      case join: BaseJoinExec => join.condition.toSeq
      case generate: GenerateExec => Seq(generate.generator)
      case expand: ExpandExec => expand.projections.flatten
      case first: TakeOrderedAndProjectExec => first.projectList
      case _ => Nil
    }
    node.mapExpressions { expression =>
      val marked = Placement.markAll(expression, reason)
      if (markable.contains(expression)) marked else expression
    }
  }
}
