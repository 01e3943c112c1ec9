package jtg.spark

import java.io._

import scala.collection.mutable
import scala.reflect.ClassTag
import scala.util.Using

import org.apache.spark.broadcast.Broadcast

/** A broadcast variable fetches its value under a lock, which a device cannot. So it gets one that has it already. */
private[spark] object Broadcasts {
  /** The function itself if it holds none, and otherwise a copy. */
  def resolveIn(function: AnyRef): AnyRef = {
    val found = mutable.ArrayBuffer.empty[Broadcast[_]]
    val classes = mutable.Map.empty[String, Class[_]]
    val bytes = new ByteArrayOutputStream
    Using.resource(new ObjectOutputStream(bytes) {
      enableReplaceObject(true)

      override def annotateClass(written: Class[_]): Unit = classes(written.getName) = written

      override def replaceObject(written: AnyRef): AnyRef = written match {
        case variable: Broadcast[_] =>
          found += variable
          Position(found.length - 1)
        case _ => written
      }
    })(_.writeObject(function))
    if (found.isEmpty) return function

    Using.resource(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray)) {
      enableResolveObject(true)

      override def resolveClass(described: ObjectStreamClass): Class[_] = classes(described.getName)

      override def resolveObject(read: AnyRef): AnyRef = read match {
        case Position(index) => new Fetched(found(index).id, found(index).value)
        case _ => read
      }
    })(_.readObject())
  }

  private final case class Position(index: Int)

  private final class Fetched(id: Long, content: Any) extends Broadcast[Any](id)(ClassTag.Any) {
    override def value: Any = content
    override protected def getValue(): Any = content
    override protected def doUnpersist(blocking: Boolean): Unit = ()
    override protected def doDestroy(blocking: Boolean): Unit = ()
  }
}
