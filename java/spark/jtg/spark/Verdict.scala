package jtg.spark

import java.util.WeakHashMap

import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Try
import scala.util.control.NonFatal

import jtg.spark.batch.Unsuitable
import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.apache.spark.sql.types.DataType

/**
 * What the driver learns by compiling a UDF.
 *
 * @param isWorthABatch also true where only the data tells how much work there is, since each executor then times it
 */
private[spark] final case class Verdict(code: Int, isWorthABatch: Boolean, hasInexactMath: Boolean)

private[spark] object Verdict {
  /** The JVM does about so many in the time that a row takes to get into a batch and out again, several times over. */
  val WorthABatch = 150

  /** By function, and then by the types of the arguments. Spark plans each query several times. */
  private val known = new WeakHashMap[AnyRef, mutable.Map[Seq[DataType], Either[String, Verdict]]]

  /** Or else the reason that no device can run it. */
  def of(udf: ScalaUDF, isForced: Boolean): Either[String, Verdict] = {
    if (!isForced && Try(Bytecode.isShortFormula(udf.function, WorthABatch)).getOrElse(false)) {
      return Right(Verdict(code = 0, isWorthABatch = false, hasInexactMath = false))
    }
    val byTypes = known.synchronized(known.computeIfAbsent(udf.function, _ => mutable.Map.empty))
    byTypes.synchronized(byTypes.getOrElseUpdate(udf.dataType +: udf.children.map(_.dataType), compile(udf)))
  }

  private def compile(udf: ScalaUDF): Either[String, Verdict] =
    try {
      val columns = new UdfColumns(udf)
      columns.fillWithSamples()
      val compiled = columns.batch.inspect()
      if (columns.takesSeq) compiled.classes.asScala.find(Bytecode.testsKindOfCollection).foreach { user =>
        throw new Unsuitable(s"${user.getName} tests which kind of Seq it has, and a device has another than Spark")
      }
      val isWorthABatch = compiled.hasUncountedLoops || columns.takesArray || compiled.operations >= WorthABatch
      Right(Verdict(compiled.hashOfCode, isWorthABatch, compiled.hasInexactMath))
    } catch {
      case reason: Unsuitable => Left(reason.getMessage)
      // Spark reports these itself, if they matter.
      case failure @ (_: LinkageError | NonFatal(_)) => Left(s"the driver could not examine it: $failure")
    }
}
