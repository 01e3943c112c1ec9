package jtg.spark

import java.util.Locale

import org.apache.spark.sql.internal.SQLConf

/**
 * A session's options.
 *
 * @param isForced whether a UDF runs on a device even where that is not expected to be faster
 * @param batchRows none leaves it to the kind of device
 */
private[spark] final case class Settings(isOff: Boolean, isForced: Boolean, batchRows: Option[Int])

private[spark] object Settings {
  val Offload = "spark.jtg.offload"
  val BatchRows = "spark.jtg.batchRows"
  private val MostRows = 1 << 24

  def of(conf: SQLConf): Settings = {
    def refuse(key: String, expected: String) =
      throw new IllegalArgumentException(s"$key must be $expected, but is '${conf.getConfString(key)}'")
    val offload = conf.getConfString(Offload, "auto").trim.toLowerCase(Locale.ROOT)
    if (!Set("auto", "always", "never")(offload)) refuse(Offload, "auto, always or never")
    val batchRows = Option(conf.getConfString(BatchRows, null)).map { text =>
      text.trim.toIntOption.filter(rows => rows >= 1 && rows <= MostRows)
        .getOrElse(refuse(BatchRows, s"a number from 1 to $MostRows"))
    }
    Settings(offload == "never", offload == "always", batchRows)
  }
}
