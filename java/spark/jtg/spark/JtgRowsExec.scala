package jtg.spark

import org.apache.spark.rdd.RDD
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.expressions.codegen._
import org.apache.spark.sql.execution.{CodegenSupport, SparkPlan}

/**
 * Runs UDFs on batches that it gathers from rows. It is part of Spark's generated loop, so that it costs next to
 * nothing while the JVM runs the UDFs.
 */
final case class JtgRowsExec(calls: Seq[DeviceCall], added: Seq[Attribute], batchRows: Option[Int], child: SparkPlan)
  extends DeviceUdfsExec with CodegenSupport {
  /** The names of two fields and a method of the generated class. */
  @transient private var buffer: String = _
  @transient private var left: String = _
  @transient private var emitNext: String = _
  /** Gives the code that hands a row's values to the operators above. */
  @transient private var emit: Seq[ExprCode] => String = _

  override def inputRDDs(): Seq[RDD[InternalRow]] = child.asInstanceOf[CodegenSupport].inputRDDs()
  /** It uses all, but if it said so, Spark would move its code out of the loop and into a method. */
  override def usedInputs: AttributeSet = AttributeSet.empty

  private def newBuffer = new BufferSource(newWork, child.output.length, batchRows)

  override protected def doProduce(ctx: CodegenContext): String = {
    val source = ctx.addReferenceObj("bufferSource", newBuffer)
    buffer = ctx.addMutableState(classOf[RowBuffer].getName, "buffer",
      name => s"$name = $source.open(partitionIndex);", forceInline = true)
    left = ctx.addMutableState(CodeGenerator.JAVA_INT, "left", forceInline = true)
    // Spark reuses a class whose text is the same, and with it what the JIT has made of another UDF's path.
    ctx.addMutableState(CodeGenerator.JAVA_INT, "code", name => s"$name = ${calls.map(_.code).hashCode};")
    emit = generateEmit(ctx)
    emitNext = defineEmitNext(ctx)
    val fill = ctx.freshName("fill")
    val fillCode = child.asInstanceOf[CodegenSupport].produce(ctx, this)
    val fillName = ctx.addNewFunction(fill, s"private void $fill() throws java.io.IOException {\n$fillCode\n}",
      inlineToOuterClass = true)

    val problem = ctx.freshName("problem")
    s"""
       |while (${("true" +: limitNotReachedChecks).mkString(" && ")}) {
       |  ${if (needStopCheck) "if (shouldStop()) return;" else ""}
       |  if ($buffer.hasRow()) {
       |    $emitNext();
       |  } else if ($buffer.isExhausted()) {
       |    break;
       |  } else {
       |    try {
       |      $fillName();
       |      if (!shouldStop()) $buffer.end($left);
       |    } catch (Throwable $problem) {
       |      $buffer.endWith($problem);
       |    }
       |    if ($buffer.isFull()) currentRows.removeLast();
       |  }
       |}
     """.stripMargin
  }

  override def doConsume(ctx: CodegenContext, input: Seq[ExprCode], row: ExprCode): String = {
    val evaluated = evaluateVariables(input)
    ctx.INPUT_ROW = null
    ctx.currentVars = input
    val whole = GenerateUnsafeProjection.createCode(ctx, bound(child.output))
    val notDone = added.map { column =>
      val isNull = if (column.nullable) TrueLiteral else FalseLiteral
      ExprCode(isNull, JavaCode.defaultLiteral(column.dataType))
    }
    // An aggregate or a sort takes a whole batch at once. Otherwise the child's loop must return, which it does once
    // the stage has an output row, so a full batch adds a false one for a moment.
    val whenFull = if (needStopCheck) "append(null);" else s"while ($buffer.hasRow()) $emitNext();"
    s"""
       |$evaluated
       |if ($left == 0 && ($left = $buffer.letPass()) == 0) {
       |  ${whole.code}
       |  if ($buffer.add(${whole.value})) $whenFull
       |} else {
       |  $left--;
       |  ${emit(input ++ notDone)}
       |}
     """.stripMargin
  }

  /**
   * The operators above may generate their code only once, but rows reach them in two ways. A method for it would cost
   * each passing row a call, so its text stands twice.
   */
  private def generateEmit(ctx: CodegenContext): Seq[ExprCode] => String = {
    val variables = output.map { column =>
      val isNull = if (column.nullable) JavaCode.isNullVariable(ctx.freshName("isNull")) else FalseLiteral
      ExprCode(isNull, JavaCode.variable(ctx.freshName("value"), column.dataType))
    }
    val body = consume(ctx, variables.map(_.copy()))
    values => output.lazyZip(variables).lazyZip(values).map { (column, to, from) =>
      val flag = if (column.nullable) s"boolean ${to.isNull} = ${from.isNull};" else ""
      s"$flag ${CodeGenerator.javaType(column.dataType)} ${to.value} = ${from.value};\n"
    }.mkString + body
  }

  private def defineEmitNext(ctx: CodegenContext): String = {
    val (name, row, results) = (ctx.freshName("emitNext"), ctx.freshName("row"), ctx.freshName("results"))
    val values = load(ctx, row, child.output) ++ load(ctx, results, added)
    ctx.addNewFunction(name,
      s"""
         |private void $name() throws java.io.IOException {
         |  UnsafeRow $row = $buffer.take();
         |  InternalRow $results = $buffer.results();
         |  ${evaluateVariables(values)}
         |  ${emit(values)}
         |}
       """.stripMargin, inlineToOuterClass = true)
  }

  private def load(ctx: CodegenContext, row: String, columns: Seq[Attribute]): Seq[ExprCode] = {
    ctx.INPUT_ROW = row
    ctx.currentVars = null
    bound(columns).map(_.genCode(ctx))
  }

  private def bound(columns: Seq[Attribute]) = BindReferences.bindReferences[Expression](columns, columns)

  override protected def doExecute(): RDD[InternalRow] = {
    val source = newBuffer
    val types = output.map(_.dataType).toArray
    val inputTypes = child.output.map(_.dataType).toArray
    val notDone = InternalRow.fromSeq(calls.flatMap(_ => Seq[Any](false, null)))
    child.execute().mapPartitionsWithIndex({ (partition, rows) =>
      val buffer = source.open(partition)
      val whole = UnsafeProjection.create(inputTypes)
      val joined = new JoinedRow
      var rowsToPass = 0
      def wantsRow() = {
        if (rowsToPass == 0) rowsToPass = buffer.letPass()
        rowsToPass == 0 || { rowsToPass -= 1; false }
      }
      def advance(): InternalRow = {
        while (!buffer.hasRow) {
          if (buffer.isExhausted) return null
          try {
            if (!rows.hasNext) buffer.end(rowsToPass)
            else if (wantsRow()) buffer.add(whole(rows.next()))
            else return joined(rows.next(), notDone)
          } catch {
            case problem: Exception => buffer.endWith(problem)
          }
        }
        joined(buffer.take(), buffer.results)
      }
      Iterator.continually(advance()).takeWhile(_ != null).map(UnsafeProjection.create(types))
    }, preservesPartitioning = true)
  }

  override protected def withNewChildInternal(newChild: SparkPlan): SparkPlan = copy(child = newChild)
}

final class BufferSource private[spark] (work: Work, fields: Int, batchRows: Option[Int]) extends Serializable {
  def open(partition: Int): RowBuffer = new RowBuffer(work, fields, batchRows, partition)
}
