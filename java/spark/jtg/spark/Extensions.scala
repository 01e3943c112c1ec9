package jtg.spark

import org.apache.spark.sql.SparkSessionExtensions
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.execution.{ColumnarRule, SparkPlan}

/** What `spark.sql.extensions` names. */
final class Extensions extends (SparkSessionExtensions => Unit) {
  override def apply(extensions: SparkSessionExtensions): Unit = {
    // Adaptive execution applies columnar rules only as each stage starts, which is too late for `explain`.
    extensions.injectQueryStagePrepRule(_ => PlaceUdfs)
    extensions.injectColumnar(_ => new ColumnarRule {
      override def preColumnarTransitions: Rule[SparkPlan] = PlaceUdfs
    })
  }
}
