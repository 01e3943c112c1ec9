import java.util.function.IntUnaryOperator
import jtg.api.{GPU, GpuStream}

case class Line(slope: Int, offset: Int) {
  def at(x: Int): Int = slope * x + offset
}

object Streams {
  var line = Line(2, 1)

  @jtg.api.annotations.GPU
  def triple(x: Array[Int]): Unit = x(GPU.get_global_id(0)) *= 3

  def main(arguments: Array[String]): Unit = {
    for (next <- Seq(Line(2, 1), Line(-7, 4))) {
      line = next
      val at = new IntUnaryOperator { def applyAsInt(x: Int): Int = line.at(x) }
      assert(GpuStream.range(0, 50).map(at).sum() == (0 until 50).map(line.at).sum)
    }
    println("Scala's answers")
  }
}
