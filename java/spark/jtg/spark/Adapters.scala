// The code here runs on the device, between a batch's columns and the types that a UDF is written for.

package jtg.spark

import java.lang.reflect
import java.util.function.IntConsumer

import scala.collection.immutable

import jtg.spark.batch.{ArrayResults, Input, Inputs, Output}

/** Spark has wrapped a Java UDF in a Scala function too. The compiler keeps only the case that matches. */
private[spark] final class Call(function: AnyRef, inputs: Inputs, output: Output) extends IntConsumer {
  private type A = Any

  override def accept(row: Int): Unit = {
    def a(parameter: Int) = inputs.get(parameter, row)
    val result = (function: @unchecked) match {
      case f: Function0[A] @unchecked => f()
      case f: Function1[A, A] @unchecked => f(a(0))
      case f: Function2[A, A, A] @unchecked => f(a(0), a(1))
      case f: Function3[A, A, A, A] @unchecked => f(a(0), a(1), a(2))
      case f: Function4[A, A, A, A, A] @unchecked => f(a(0), a(1), a(2), a(3))
      case f: Function5[A, A, A, A, A, A] @unchecked => f(a(0), a(1), a(2), a(3), a(4))
      case f: Function6[A, A, A, A, A, A, A] @unchecked => f(a(0), a(1), a(2), a(3), a(4), a(5))
      case f: Function7[A, A, A, A, A, A, A, A] @unchecked => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6))
      case f: Function8[A, A, A, A, A, A, A, A, A] @unchecked => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7))
      case f: Function9[A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8))
      case f: Function10[A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9))
      case f: Function11[A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10))
      case f: Function12[A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11))
      case f: Function13[A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12))
      case f: Function14[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13))
      case f: Function15[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14))
      case f: Function16[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15))
      case f: Function17[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16))
      case f: Function18[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16),
          a(17))
      case f: Function19[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16),
          a(17), a(18))
      case f: Function20[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16),
          a(17), a(18), a(19))
      case f: Function21[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16),
          a(17), a(18), a(19), a(20))
      case f: Function22[A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A] @unchecked =>
        f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9), a(10), a(11), a(12), a(13), a(14), a(15), a(16),
          a(17), a(18), a(19), a(20), a(21))
    }
    output.set(row, result)
  }
}

private[spark] final class OptionInput(inner: Input) extends Input {
  override def get(row: Int): AnyRef = Option(inner.get(row))
}

private[spark] final class OptionOutput(inner: Output) extends Output {
  override def set(row: Int, value: Any): Unit = inner.set(row, value match {
    case Some(present) => present
    case _ => null
  })
}

/** For a Java UDF, and a Scala one that asks for an `ArraySeq`. */
private[spark] final class ArraySeqInput(inner: Input) extends Input {
  override def get(row: Int): AnyRef = inner.get(row) match {
    case null => null
    case array: Array[Double] => new immutable.ArraySeq.ofDouble(array)
    case array: Array[Float] => new immutable.ArraySeq.ofFloat(array)
    case array: Array[Long] => new immutable.ArraySeq.ofLong(array)
    case array: Array[Int] => new immutable.ArraySeq.ofInt(array)
    case array: Array[Short] => new immutable.ArraySeq.ofShort(array)
    case array: Array[Byte] => new immutable.ArraySeq.ofByte(array)
    case array => new immutable.ArraySeq.ofBoolean(array.asInstanceOf[Array[Boolean]])
  }
}

/** Spark gives a Scala `Seq` as a `List`. Like that, this hides its size, so that `sum` starts from zero. */
private[spark] final class SeqInput(inner: Input) extends Input {
  override def get(row: Int): AnyRef = inner.get(row) match {
    case null => null
    case array => new ListView(array)
  }
}

private final class ListView(array: AnyRef) extends immutable.AbstractSeq[Any] {
  override def apply(index: Int): Any = reflect.Array.get(array, index)

  override def length: Int = reflect.Array.getLength(array)

  override def iterator: Iterator[Any] = new scala.collection.AbstractIterator[Any] {
    private var index = 0

    override def hasNext: Boolean = index < ListView.this.length

    override def next(): Any = {
      index += 1
      apply(index - 1)
    }
  }
}

private[spark] final class SeqOutput(results: ArrayResults) extends Output {
  override def set(row: Int, value: Any): Unit = value match {
    case null => results.setLength(row, ArrayResults.NULL)
    case elements: scala.collection.Seq[_] =>
      val remaining = elements.iterator
      var length = 0
      while (remaining.hasNext) {
        results.setElement(row, length, remaining.next())
        length += 1
      }
      results.setLength(row, length)
    case _ => results.set(row, value)
  }
}
