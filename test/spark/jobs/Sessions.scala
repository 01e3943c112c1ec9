package jobs

import jtg.spark.{DeviceUdfsExec, Extensions}
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanHelper

/** Two sessions on one cluster. */
final class Sessions(settings: (String, String)*) extends AdaptiveSparkPlanHelper {
  val stock: SparkSession = SparkSession.builder().config(settings.toMap[String, Any]).getOrCreate()
  val extended: SparkSession = SparkSession.builder().withExtensions(new Extensions).create()

  def operatorsOf(query: DataFrame): Seq[DeviceUdfsExec] =
    collectWithSubqueries(query.queryExecution.executedPlan) { case operator: DeviceUdfsExec => operator }

  def metricOf(query: DataFrame, name: String): Long = operatorsOf(query).map(_.metrics(name).value).sum

  def setting[T](pairs: (String, String)*)(work: => T): T = {
    for (session <- Seq(stock, extended); (key, value) <- pairs) session.conf.set(key, value)
    try work finally for (session <- Seq(stock, extended); (key, _) <- pairs) session.conf.unset(key)
  }
}
