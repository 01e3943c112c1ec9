package jtg.spark

import java.util.WeakHashMap

import scala.collection.mutable

import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.slf4j.LoggerFactory

private[spark] object UdfLog {
  private val logger = LoggerFactory.getLogger("jtg.spark")
  private val said = new WeakHashMap[AnyRef, mutable.Set[String]]

  /** For the driver, where Spark plans a query several times. `clause` completes a sentence about the UDF. */
  def once(udf: ScalaUDF, clause: String): Unit = {
    val line = lineAbout(udf, clause)
    if (said.synchronized(said.computeIfAbsent(udf.function, _ => mutable.Set.empty).add(line))) logger.info(line)
  }

  def info(udf: ScalaUDF, clause: String): Unit = logger.info(lineAbout(udf, clause))

  def warn(udf: ScalaUDF, clause: String): Unit = logger.warn(lineAbout(udf, clause))

  private def lineAbout(udf: ScalaUDF, clause: String) =
    s"jtg: ${udf.name}(${udf.inputTypesString}) $clause".replaceAll("\\p{Cntrl}", " ")
}
