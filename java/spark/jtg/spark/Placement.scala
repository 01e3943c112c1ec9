package jtg.spark

import scala.collection.mutable

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.execution.{ProjectExec, SparkPlan}

/**
 * Gathers the calls of one operator. Its expressions go through `rewrite`, and then all through `finish`.
 *
 * @param obstacle why none of them can run on a device
 */
private[spark] final class Placement(source: SparkPlan, settings: Settings, obstacle: Option[String])
  extends PredicateHelper {
  /** The calls of a stage may use the results of earlier stages. */
  private val stages = mutable.ArrayBuffer.empty[Seq[(DeviceCall, Seq[Attribute])]]
  /** A batch may evaluate arguments and conditions again, so a UDF in them must have no effects, or be called first. */
  private val pure = mutable.Set.empty[AnyRef]
  private val calledForEveryRow = mutable.Set.empty[Expression]
  private val calledFirst = mutable.LinkedHashMap.empty[Expression, Alias]

  def rewrite(expression: Expression, conditions: Seq[Expression]): Expression =
    CallSites.replace(expression, conditions, calledForEveryRow += _.canonicalized) { site =>
      decide(site).fold(Placement.leaveOnJvm(site.udf, _), call => Prefetched(columnsOf(call), site.udf))
    }

  def finish(expression: Expression): Expression = if (calledFirst.isEmpty) expression else expression.transformDown {
    case part if calledFirst.contains(part.canonicalized) => calledFirst(part.canonicalized).toAttribute
  }

  def child: SparkPlan = {
    val first = if (calledFirst.isEmpty) source else ProjectExec(source.output ++ calledFirst.values, source)
    stages.foldLeft(first) { (below, stage) =>
      val calls = stage.map(each => finish(each._1).asInstanceOf[DeviceCall])
      if (below.supportsColumnar) JtgColumnarExec(calls, stage.flatMap(_._2), below)
      else JtgRowsExec(calls, stage.flatMap(_._2), settings.batchRows, below)
    }
  }

  private def decide(site: CallSite): Either[String, DeviceCall] = for {
    _ <- obstacle.toLeft(())
    _ <- Either.cond(site.udf.deterministic, (), "it or one of its arguments is not deterministic")
    conditions <- site.conditions.toRight("it is called by a function that decides for itself when to")
    _ <- Either.cond(conditions.forall(_.deterministic), (), "its condition is not deterministic")
    verdict <- Verdict.of(site.udf, settings.isForced)
    _ = pure += site.udf.function
    _ <- Either.cond(verdict.isWorthABatch || settings.isForced, (),
      s"it is too cheap to gain, with fewer than ${Verdict.WorthABatch} operations for each row")
    others = (site.udf.children ++ conditions).flatMap(mayHaveEffectsIn)
    _ <- Either.cond(others.forall(canComeFirst), (),
      "it depends on a UDF that stays on the JVM, which would then be called for other rows, or twice")
  } yield {
    UdfLog.once(site.udf, "runs on a device")
    others.foreach(other => calledFirst.getOrElseUpdate(other.canonicalized, Alias(other, "jtg_argument")()))
    val condition = conditions.reduceOption(And(_, _)).getOrElse(Literal.TrueLiteral)
    DeviceCall(site.udf, condition, verdict.code, staysOnDevice = settings.isForced || verdict.hasInexactMath)
  }

  private def canComeFirst(part: Expression) =
    calledForEveryRow(part.canonicalized) && part.references.subsetOf(source.outputSet)

  /** The calls that may have effects, each with as much around it as it needs to come first. */
  private def mayHaveEffectsIn(expression: Expression): Seq[Expression] = expression match {
    case OnJvm(udf: ScalaUDF, _) if !pure(udf.function) => Seq(expression)
    case _ =>
      val parts = expression.children.flatMap(mayHaveEffectsIn)
      if (!parts.forall(canComeFirst) && canComeFirst(expression)) Seq(expression) else parts
  }

  /** An earlier call serves if it is the same, and made for at least these rows. */
  private def columnsOf(call: DeviceCall): Seq[Attribute] = {
    def conditionsOf(each: DeviceCall) = ExpressionSet(splitConjunctivePredicates(each.condition)) - Literal.TrueLiteral
    stages.flatten.collectFirst {
      case (other, columns) if other.udf.semanticEquals(call.udf) && conditionsOf(other).subsetOf(conditionsOf(call)) =>
        columns
    }.getOrElse {
      val stage = 1 + stages.lastIndexWhere(_.exists(_._2.exists(call.references.contains)))
      if (stage == stages.length) stages += Nil
      stages(stage) :+= call -> Prefetched.newColumns(call.udf)
      stages(stage).last._2
    }
  }
}

private[spark] object Placement {
  def markAll(expression: Expression, reason: String): Expression =
    CallSites.replace(expression, Nil)(site => leaveOnJvm(site.udf, reason))

  private def leaveOnJvm(udf: ScalaUDF, reason: String): Expression = {
    UdfLog.once(udf, s"stays on the JVM, because $reason")
    OnJvm(udf, reason)
  }
}
