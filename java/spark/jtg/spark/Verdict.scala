package jtg.spark

import java.util.WeakHashMap

import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Using
import scala.util.control.NonFatal

import jtg.spark.batch.Unsuitable
import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.apache.spark.sql.types.DataType
import org.apache.xbean.asm9.{ClassReader, ClassVisitor, MethodVisitor, Opcodes}

/** What the driver learns by compiling a UDF. */
private[spark] final case class Verdict(code: Int, operations: Long, isOpenEnded: Boolean, hasInexactMath: Boolean) {
  /** Where only the data tells how much work there is, each executor times it. */
  def isWorthABatch: Boolean = isOpenEnded || operations >= Verdict.WorthABatch

  def whyNotWorthIt: String = s"it is too cheap to gain: about $operations operations for each row"
}

private[spark] object Verdict {
  /** The JVM does about so many in the time that a row takes to get into a batch and out again, several times over. */
  private val WorthABatch = 150

  /** By function, and then by the types of the arguments. Spark plans each query several times. */
  private val known = new WeakHashMap[AnyRef, mutable.Map[Seq[DataType], Either[String, Verdict]]]

  /** Or else the reason that no device can run it. */
  def of(udf: ScalaUDF): Either[String, Verdict] = {
    val byTypes = known.synchronized(known.computeIfAbsent(udf.function, _ => mutable.Map.empty))
    byTypes.synchronized(byTypes.getOrElseUpdate(udf.dataType +: udf.children.map(_.dataType), compile(udf)))
  }

  private def compile(udf: ScalaUDF): Either[String, Verdict] =
    try {
      val columns = new UdfColumns(udf)
      columns.fillWithSamples()
      val compiled = columns.batch.inspect()
      if (columns.takesSeq) compiled.classes.asScala.find(testsForCollection).foreach { user =>
        throw new Unsuitable(s"${user.getName} tests which kind of Seq it has, and a device has another than Spark")
      }
      val isOpenEnded = compiled.hasUncountedLoops || columns.takesArray
      Right(Verdict(compiled.hashOfCode, Math.round(compiled.operations), isOpenEnded, compiled.hasInexactMath))
    } catch {
      case reason: Unsuitable => Left(reason.getMessage)
      // Spark reports these itself, if they matter.
      case failure @ (_: LinkageError | NonFatal(_)) => Left(s"the driver could not examine it: $failure")
    }

  /** As `case head :: tail` does. Scala's library gives the same results for every kind. */
  private def testsForCollection(code: Class[_]): Boolean = {
    var found = false
    val tests = new MethodVisitor(Opcodes.ASM9) {
      override def visitTypeInsn(opcode: Int, name: String): Unit =
        found ||= opcode == Opcodes.INSTANCEOF && name.startsWith("scala/collection/") && !name.endsWith("/Seq")
    }
    val methods = new ClassVisitor(Opcodes.ASM9) {
      override def visitMethod(access: Int, name: String, descriptor: String, signature: String,
          exceptions: Array[String]): MethodVisitor = tests
    }
    if (!code.getName.startsWith("scala.") && !code.getName.startsWith("jtg.")) {
      val file = code.getResourceAsStream("/" + code.getName.replace('.', '/') + ".class")
      Using.resource(file)(new ClassReader(_).accept(methods, ClassReader.SKIP_DEBUG))
    }
    found
  }
}
