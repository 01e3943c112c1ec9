package jtg.spark

import scala.collection.mutable

import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.slf4j.LoggerFactory

private[spark] object UdfLog {
  private val logger = LoggerFactory.getLogger("jtg.spark")
  private val MostOfClass = 32
  /** Spark plans a query several times, and each task has its own copy of a function. */
  private val said = new ClassValue[mutable.Set[String]] {
    override def computeValue(function: Class[_]): mutable.Set[String] = mutable.LinkedHashSet.empty
  }

  /** `clause` completes a sentence about the UDF. */
  def once(udf: ScalaUDF, clause: String): Unit = {
    val line = lineAbout(udf, clause)
    val lines = said.get(udf.function.getClass)
    val isNew = lines.synchronized {
      if (lines.size == MostOfClass) lines -= lines.head
      lines.add(line)
    }
    if (isNew) logger.info(line)
  }

  def info(udf: ScalaUDF, clause: String): Unit = logger.info(lineAbout(udf, clause))

  def warn(udf: ScalaUDF, clause: String): Unit = logger.warn(lineAbout(udf, clause))

  private def lineAbout(udf: ScalaUDF, clause: String) =
    s"jtg: ${udf.name}(${udf.inputTypesString}) $clause".replaceAll("\\p{Cntrl}", " ")
}
