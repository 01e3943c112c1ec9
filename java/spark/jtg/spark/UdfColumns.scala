package jtg.spark

import java.lang.reflect.{Array => Arrays}

import scala.collection.immutable
import scala.jdk.CollectionConverters._

import jtg.spark.batch._
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders._
import org.apache.spark.sql.catalyst.expressions.ScalaUDF
import org.apache.spark.sql.types._

/** A batch for a UDF's types. Making one throws `Unsuitable` if a device has no such types. */
private[spark] final class UdfColumns(udf: ScalaUDF) {
  import UdfColumns._

  val arguments: Array[Column] = udf.children.map(argument => columnFor(argument.dataType, "takes") {
    new ArrayArguments(_)
  }).toArray
  val results: Column = columnFor(udf.dataType, "returns")(new ArrayResults(_))

  /** A Java UDF has no encoders. */
  private val inputs = arguments.toSeq.zipWithIndex.map { case (column, position) =>
    val encoder = udf.inputEncoders.lift(position).flatten.map(_.encoder)
    inputFor(column, encoder, udf.children(position).dataType)
  }

  val batch: Batch = {
    val output = outputFor(results, udf.outputEncoder.map(_.encoder))
    val call = new Call(Broadcasts.resolveIn(udf.function), Inputs.of(inputs.asJava), output)
    new Batch(call, arguments.toSeq.asJava, results)
  }

  def takesArray: Boolean = arguments.exists(_.isInstanceOf[ArrayArguments])

  def takesSeq: Boolean = arguments.lazyZip(inputs).exists { (column, input) =>
    column.isInstanceOf[ArrayArguments] && !input.isInstanceOf[ArrayArguments]
  }

  /** Gives the compiler the shape that most batches have. */
  def fillWithSamples(): Unit = {
    val rows = 2
    batch.reserve(rows)
    for (arrays <- arguments.collect { case arrays: ArrayArguments => arrays }; row <- 0 until rows) {
      arrays.rows(row) = Arrays.newInstance(arrays.rows.getClass.getComponentType.getComponentType, 4)
    }
  }
}

private object UdfColumns {
  private val primitives = Map[DataType, Class[_]](BooleanType -> classOf[Boolean], ByteType -> classOf[Byte],
    ShortType -> classOf[Short], IntegerType -> classOf[Int], LongType -> classOf[Long], FloatType -> classOf[Float],
    DoubleType -> classOf[Double])

  private def columnFor(dataType: DataType, verb: String)(ofArrays: Class[_] => Column): Column = dataType match {
    case _ if primitives.contains(dataType) => new Numbers(primitives(dataType))
    case ArrayType(element, _) if primitives.contains(element) => ofArrays(primitives(element))
    case _ => throw new Unsuitable(
      s"it $verb a ${dataType.simpleString}, and a device has only numbers, booleans and arrays of those")
  }

  private def isNumber(encoder: AgnosticEncoder[_]) =
    encoder.isInstanceOf[PrimitiveLeafEncoder[_]] || encoder.isInstanceOf[BoxedLeafEncoder[_, _]]

  private def inputFor(column: Column, encoder: Option[AgnosticEncoder[_]], dataType: DataType): Input = {
    val plain = column.asInstanceOf[Input]
    def elementType = dataType.asInstanceOf[ArrayType].elementType
    (column, encoder) match {
      case (_, Some(OptionEncoder(inner))) => new OptionInput(inputFor(column, Some(inner), dataType))
      case (_: Numbers, None) => plain
      case (_: Numbers, Some(number)) if isNumber(number) && number.dataType == dataType => plain
      case (_: ArrayArguments, None) => new ArraySeqInput(plain)
      case (_: ArrayArguments, Some(ArrayEncoder(element: PrimitiveLeafEncoder[_], _)))
        if element.dataType == elementType => plain
      case (_: ArrayArguments, Some(IterableEncoder(tag, element, _, _)))
        if isNumber(element) && element.dataType == elementType && seqInputs.contains(tag.runtimeClass) =>
        seqInputs(tag.runtimeClass)(plain)
      case _ => throw new Unsuitable(s"it takes a ${encoder.get.clsTag}, which a device cannot make of a " +
        s"${dataType.simpleString}; use a number, an Option, a Seq, or an Array of primitives")
    }
  }

  private val seqInputs = Map[Class[_], Input => Input](
    classOf[immutable.Seq[_]] -> (new SeqInput(_)), classOf[scala.collection.Seq[_]] -> (new SeqInput(_)),
    classOf[immutable.ArraySeq[_]] -> (new ArraySeqInput(_)))

  private def outputFor(column: Column, encoder: Option[AgnosticEncoder[_]]): Output = (column, encoder) match {
    case (_, Some(OptionEncoder(inner))) => new OptionOutput(outputFor(column, Some(inner)))
    case (numbers: Numbers, _) if encoder.forall(isNumber) => numbers
    case (arrays: ArrayResults, None) => new SeqOutput(arrays)
    case (arrays: ArrayResults, Some(ArrayEncoder(element, _))) if isNumber(element) => arrays
    case (arrays: ArrayResults, Some(IterableEncoder(_, element, _, _))) if isNumber(element) => new SeqOutput(arrays)
    case _ => throw new Unsuitable(s"it returns a ${encoder.get.clsTag}, which a device cannot store")
  }
}
