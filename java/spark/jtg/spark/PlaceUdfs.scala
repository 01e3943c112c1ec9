package jtg.spark

import scala.collection.mutable

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.expressions.aggregate.{AggregateExpression, Complete, Partial}
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.execution._
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec
import org.apache.spark.sql.execution.joins.BaseJoinExec

/** Puts a device's operator beneath each operator whose UDFs it can run, and marks the other UDFs. */
private[spark] object PlaceUdfs extends Rule[SparkPlan] with PredicateHelper {
  /** A batch would have many more rows than a limit below this needs. */
  private val FewRows = 1024

  override def apply(plan: SparkPlan): SparkPlan = {
    if (!plan.exists(udfsOf(_).nonEmpty)) return plan
    val settings = Settings.of(conf)
    val readsFileName = plan.exists(_.expressions.exists(_.exists {
      case InputFileName() | InputFileBlockStart() | InputFileBlockLength() => true
      case _ => false
    }))
    val obstacle =
      if (settings.isOff) Some(s"${Settings.Offload} is never")
      else Option.when(readsFileName)("the query asks for its input file, which a batch may run ahead of")
    place(plan, settings, obstacle, limit = None)
  }

  private def udfsOf(plan: SparkPlan): Seq[ScalaUDF] = plan.expressions.flatMap(_.collect { case udf: ScalaUDF => udf })

  /** @param limit the most rows that the operators above read of this one's */
  private def place(plan: SparkPlan, settings: Settings, obstacle: Option[String], limit: Option[Int]): SparkPlan = {
    val limitBelow = plan match {
      case first: CollectLimitExec => Some(first.limit).filter(_ >= 0)
      case first: LocalLimitExec => Some(first.limit)
      case _: ProjectExec => limit
      case _ => None
    }
    val node = plan.mapChildren(place(_, settings, obstacle, limitBelow))
    def below(child: SparkPlan) = new Placement(child, settings, obstacle.orElse {
      limitBelow.filter(_ < FewRows && !settings.isForced).map(rows => s"the query reads only $rows of its rows")
    })
    val placed = node match {
      case _ if udfsOf(node).isEmpty => node
      case _: DeviceUdfsExec => node
      case project: ProjectExec => inProject(project, below(project.child))
      case filter: FilterExec => inFilter(filter, below(filter.child))
      case aggregate: BaseAggregateExec => inAggregate(aggregate, below(aggregate.child))
      case _ => elsewhere(node)
    }
    placed.copyTagsFrom(node)
    placed
  }

  private def inProject(project: ProjectExec, placement: Placement): SparkPlan = {
    val columns = project.projectList.map(placement.rewrite(_, Nil).asInstanceOf[NamedExpression])
    ProjectExec(columns, placement.child)
  }

  /** Spark may test a column for null before its turn, and the rest in order. */
  private def inFilter(filter: FilterExec, placement: Placement): SparkPlan = {
    val tests = splitConjunctivePredicates(filter.condition)
    val nullTests = tests.collect { case test @ IsNotNull(_: Attribute) => test }
    val rewritten = tests.foldLeft(Vector.empty[Expression]) { (earlier, test) =>
      earlier :+ placement.rewrite(test, (nullTests ++ earlier).distinct)
    }
    val placed = FilterExec(rewritten.reduce(And(_, _)), placement.child)
    placed.copyTagsFrom(filter)
    if (placement.child eq filter.child) placed else ProjectExec(filter.output, placed)
  }

  /** An aggregate that merges partial results has the same expressions, but does not evaluate them. */
  private def inAggregate(aggregate: BaseAggregateExec, placement: Placement): SparkPlan = {
    val rewritten = aggregate.mapExpressions {
      case function: AggregateExpression =>
        if (function.mode == Partial || function.mode == Complete) placement.rewrite(function, Nil) else function
      case other => markAll(other, "it is applied to the result of an aggregate")
    }
    rewritten.withNewChildren(Seq(placement.child))
  }

  /** A mark in a key would make Spark take it for another key, so those are only logged. */
  private def elsewhere(node: SparkPlan): SparkPlan = {
    val reason = s"jtg runs the UDFs of projections, filters and aggregates, and this one is in a ${node.nodeName}"
    val markable = node match {
      case join: BaseJoinExec => join.condition.toSeq
      case generate: GenerateExec => Seq(generate.generator)
      case _ => Nil
    }
    node.mapExpressions { expression =>
      val marked = markAll(expression, reason)
      if (markable.contains(expression)) marked else expression
    }
  }

  private def markAll(expression: Expression, reason: String): Expression =
    CallSites.replace(expression, Nil)(site => leaveOnJvm(site.udf, reason))

  private def leaveOnJvm(udf: ScalaUDF, reason: String): Expression = {
    UdfLog.once(udf, s"stays on the JVM, because $reason")
    OnJvm(udf, reason)
  }

  /** Gathers the calls of one operator. */
  private final class Placement(source: SparkPlan, settings: Settings, obstacle: Option[String]) {
    /** The calls of a stage may use the results of earlier stages. */
    private val stages = mutable.ArrayBuffer.empty[Seq[(DeviceCall, Seq[Attribute])]]
    private val pureOnJvm = mutable.Set.empty[AnyRef]

    def rewrite(expression: Expression, conditions: Seq[Expression]): Expression =
      CallSites.replace(expression, conditions) { site =>
        decide(site).fold(leaveOnJvm(site.udf, _), call => Prefetched(columnsOf(call), site.udf))
      }

    def child: SparkPlan = stages.foldLeft(source) { (below, stage) =>
      val (calls, columns) = stage.unzip
      if (below.supportsColumnar) JtgColumnarExec(calls, columns.flatten, below)
      else JtgRowsExec(calls, columns.flatten, settings.batchRows, below)
    }

    private def decide(site: CallSite): Either[String, DeviceCall] = for {
      _ <- obstacle.toLeft(())
      _ <- Either.cond(site.udf.deterministic, (), "it or one of its arguments is not deterministic")
      conditions <- site.conditions.toRight("it is called by a function that decides for itself when to")
      _ <- Either.cond(conditions.forall(canBeRepeated), (), "its condition could not be evaluated twice")
      verdict <- Verdict.of(site.udf)
      _ = pureOnJvm += site.udf.function
      _ <- Either.cond(verdict.isWorthABatch || settings.isForced, (), verdict.whyNotWorthIt)
    } yield {
      UdfLog.once(site.udf, "runs on a device")
      val condition = conditions.reduceOption(And(_, _)).getOrElse(Literal.TrueLiteral)
      DeviceCall(site.udf, condition, verdict.code, staysOnDevice = settings.isForced || verdict.hasInexactMath)
    }

    private def canBeRepeated(condition: Expression): Boolean = condition.deterministic && !condition.exists {
      case OnJvm(udf: ScalaUDF, _) => !pureOnJvm(udf.function)
      case _ => false
    }

    /** An earlier call serves if it is the same, and made for at least these rows. */
    private def columnsOf(call: DeviceCall): Seq[Attribute] = {
      def conditionsOf(each: DeviceCall) =
        ExpressionSet(splitConjunctivePredicates(each.condition)) - Literal.TrueLiteral
      stages.flatten.collectFirst {
        case (other, columns) if other.udf.semanticEquals(call.udf) &&
          conditionsOf(other).subsetOf(conditionsOf(call)) => columns
      }.getOrElse {
        val stage = 1 + stages.lastIndexWhere(_.exists(_._2.exists(call.references.contains)))
        if (stage == stages.length) stages += Nil
        stages(stage) :+= call -> Prefetched.newColumns(call.udf)
        stages(stage).last._2
      }
    }
  }
}
