package jtg.spark

import java.util.{LinkedHashMap, Map => JavaMap}

import scala.collection.mutable

import jtg.spark.batch.Trials

/** What the tasks of one executor have learnt of one call in one query. */
private[spark] final class CallHistory private (hasWonBefore: Boolean) {
  val trials = new Trials
  private var warmRows = 0L
  private var warmNanos = 0L
  private val said = mutable.Set.empty[String]

  /**
   * Whether rows should still pass straight to the JVM. If Spark's generated loop gathers rows while the JIT profiles
   * it, it stays up to a third slower at passing them. And so a small job never waits for the compiler.
   */
  def isWarmingUp: Boolean = synchronized(!hasWonBefore && warmRows < (1 << 17) && warmNanos < 100000000L)

  def warmUp(rows: Int, nanos: Long): Unit = synchronized {
    warmRows += rows
    warmNanos += nanos
  }

  def isFirstToSay(topic: String): Boolean = synchronized(said.add(topic))
}

private[spark] object CallHistory {
  private val byCall = recent[(Long, Int)]
  private val lastByCode = recent[(String, Int)]

  private def recent[Key] = new LinkedHashMap[Key, CallHistory](16, 0.75f, true) {
    override def removeEldestEntry(eldest: JavaMap.Entry[Key, CallHistory]): Boolean = size > 1024
  }

  /**
   * The same code may be given other data or captured values, so an earlier query only spares it the warm-up.
   *
   * @param code the kind of operator, and the hash of the call's code
   */
  def of(operator: Long, position: Int, code: (String, Int)): CallHistory = synchronized {
    byCall.computeIfAbsent((operator, position), _ => {
      val history = new CallHistory(Option(lastByCode.get(code)).exists(_.trials.hasDeviceWon))
      lastByCode.put(code, history)
      history
    })
  }
}
