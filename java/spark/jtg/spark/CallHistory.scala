package jtg.spark

import java.util.{LinkedHashMap, Map => JavaMap}

import scala.collection.mutable

import jtg.spark.batch.Trials

/** What the tasks of one executor have learnt of one call in one query. */
private[spark] final class CallHistory private (val trials: Trials) {
  private val said = mutable.Set.empty[String]

  def isFirstToSay(topic: String): Boolean = synchronized(said.add(topic))
}

private[spark] object CallHistory {
  /** The least nanoseconds that a row takes to get into a batch and out again, as measured with the `cpu` back end. */
  private val OverheadOfColumns = 25.0
  private val OverheadOfRows = 35.0

  private val byCall = recent[(Long, Int)]
  private val lastByCode = recent[(Boolean, Int)]

  private def recent[Key] = new LinkedHashMap[Key, CallHistory](16, 0.75f, true) {
    override def removeEldestEntry(eldest: JavaMap.Entry[Key, CallHistory]): Boolean = size > 1024
  }

  /** @param code the hash of the call's code */
  def of(operator: Long, position: Int, isColumnar: Boolean, code: Int): CallHistory = synchronized {
    byCall.computeIfAbsent((operator, position), _ => {
      val earlier = Option(lastByCode.get((isColumnar, code)))
      val overhead = if (isColumnar) OverheadOfColumns else OverheadOfRows
      val history = new CallHistory(earlier.fold(new Trials(overhead))(_.trials.forNextQuery()))
      lastByCode.put((isColumnar, code), history)
      history
    })
  }
}
