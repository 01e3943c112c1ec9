package jtg.spark

import java.lang.invoke.SerializedLambda

import scala.jdk.CollectionConverters._
import scala.util.Using

import org.apache.xbean.asm9.{ClassReader, Opcodes}
import org.apache.xbean.asm9.tree._

/** What a look at a UDF's class files tells. */
private[spark] object Bytecode {
  /** The methods, as `owner.name`, that only box, convert or compute. */
  private val Arithmetic = raw"java/lang/(Math|StrictMath|Boolean|Byte|Short|Integer|Long|Float|Double)\..*|" +
    raw"scala/(runtime/(BoxesRunTime|Rich\w+\$$)|math/package\$$)\..*|scala/Predef\$$\.\w+(2\w+|Wrapper)"
  private val OperationsOfACall = 8

  /** Whether it is a short formula without effects. Most UDFs are, and those need not wait for the compiler. */
  def isShortFormula(function: AnyRef, mostOperations: Int): Boolean = lambdaOf(function) match {
    // Spark's wrapper of a Java UDF.
    case Some(lambda) if lambda.getImplClass.startsWith("org/apache/spark/sql/") && lambda.getCapturedArgCount == 1 =>
      isShortFormula(lambda.getCapturedArg(0), mostOperations)
    case Some(lambda) =>
      val owner = Class.forName(lambda.getImplClass.replace('/', '.'), false, function.getClass.getClassLoader)
      isShort(owner, _ == lambda.getImplMethodName, mostOperations)
    case None => isShort(function.getClass, Set("call", "apply"), mostOperations)
  }

  private def lambdaOf(function: AnyRef): Option[SerializedLambda] = Option.when(function.getClass.isHidden) {
    val describe = function.getClass.getDeclaredMethod("writeReplace")
    describe.setAccessible(true)
    describe.invoke(function).asInstanceOf[SerializedLambda]
  }

  private def isShort(owner: Class[_], isEntry: String => Boolean, mostOperations: Int): Boolean = {
    val file = read(owner)
    var left = mostOperations
    def fits(isWanted: MethodNode => Boolean): Boolean = {
      val methods = file.methods.asScala.filter(isWanted)
      methods.nonEmpty && methods.forall { method =>
        method.instructions.size > 0 && method.instructions.asScala.forall { instruction =>
          // Loads, stores and constants cost nothing.
          if (instruction.getOpcode >= Opcodes.IADD) left -= 1
          left >= 0 && (instruction match {
            case jump: JumpInsnNode => method.instructions.indexOf(jump.label) > method.instructions.indexOf(jump)
            case call: MethodInsnNode if call.owner == file.name =>
              fits(callee => callee.name == call.name && callee.desc == call.desc)
            case call: MethodInsnNode =>
              if (call.owner.toLowerCase.contains("math")) left -= OperationsOfACall
              s"${call.owner}.${call.name}".matches(Arithmetic) && call.name != "random"
            case _ => !hasEffect(instruction.getOpcode)
          })
        }
      }
    }
    fits(method => isEntry(method.name))
  }

  private def hasEffect(opcode: Int) = (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) ||
    Set(Opcodes.PUTFIELD, Opcodes.PUTSTATIC, Opcodes.INVOKEDYNAMIC)(opcode)

  /** As `case head :: tail` does. Scala's library gives the same results for every kind. */
  def testsKindOfCollection(code: Class[_]): Boolean =
    !code.getName.startsWith("scala.") && read(code).methods.asScala.flatMap(_.instructions.asScala).exists {
      case test: TypeInsnNode =>
        test.getOpcode == Opcodes.INSTANCEOF && test.desc.startsWith("scala/collection/") && !test.desc.endsWith("/Seq")
      case _ => false
    }

  private def read(code: Class[_]): ClassNode = {
    val file = new ClassNode
    Using.resource(code.getResourceAsStream("/" + code.getName.replace('.', '/') + ".class")) { bytes =>
      new ClassReader(bytes).accept(file, ClassReader.SKIP_DEBUG)
    }
    file
  }
}
