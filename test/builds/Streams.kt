import java.util.stream.IntStream
import jtg.api.GpuArrays
import jtg.api.GpuStream

sealed interface Shape

data class Circle(val radius: Double) : Shape

data class Box(val width: Double, val height: Double) : Shape

fun Shape.area(): Double = when (this) {
    is Circle -> Math.PI * radius * radius
    is Box -> width * height
}

object Settings {
    var gain = 3
}

class Signal(val samples: FloatArray) {
    fun amplify() = GpuStream.range(0, samples.size).forEach { samples[it] *= Settings.gain }
}

fun main() {
    val signal = Signal(floatArrayOf(1f, 2f))
    signal.amplify()
    Settings.gain = 5
    signal.amplify()
    check(signal.samples.contentEquals(floatArrayOf(15f, 30f)))

    val shapes = listOf(Circle(1.0), Box(2.0, 3.0), Circle(0.5))
    val areas = DoubleArray(shapes.size)
    GpuArrays.setAll(areas) { shapes[it].area() }
    check(areas.toList() == shapes.map { it.area() })

    // A captured `var` lives in an object of Kotlin's.
    var limit = 0
    val weigh: (Int) -> Int = { n -> var sum = 0; for (k in 1..n step 2) sum += k.coerceAtMost(limit); sum }
    for (next in listOf(4, 9)) {
        limit = next
        check(GpuStream.range(0, 50).map { weigh(it) }.sum() == IntStream.range(0, 50).map { weigh(it) }.sum())
    }
    println("Kotlin's answers")
}
