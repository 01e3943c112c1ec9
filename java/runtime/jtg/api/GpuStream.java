package jtg.api;

import java.util.Objects;
import java.util.function.IntConsumer;
import jtg.internal.device.FastMath;
import jtg.internal.device.Maps;
import jtg.internal.device.NumberType;
import jtg.internal.stream.ArrayOperations;
import jtg.internal.stream.Pipeline;
import jtg.runtime.GpuBuffer;

/**
 * Streams of numbers that run on a device, with the names and meanings of the JDK's parallel ones.
 *
 * <pre>{@code
 * GpuStream.range(0, n).forEach(i -> y[i] = a * x[i] + y[i]);
 * long energy = GpuStream.of(samples).filter(v -> v > floor).mapToLong(v -> (long) v * v).sum();
 * }</pre>
 *
 * <p>A stream runs in the current {@link GpuScope}, or without one on the best device. Its lambdas are compiled when
 * they first run, for the objects that they reach. Code that a device cannot run is refused with an exception.
 */
public final class GpuStream {
    private GpuStream() {}

    /** The numbers from one up to another. */
    public static GpuIntStream range(int startInclusive, int endExclusive) {
        return new GpuIntStream(Pipeline.ints(startInclusive, Math.max((long) endExclusive - startInclusive, 0)));
    }

    /** The numbers from one to another. */
    public static GpuIntStream rangeClosed(int startInclusive, int endInclusive) {
        return new GpuIntStream(Pipeline.ints(startInclusive, Math.max(endInclusive + 1L - startInclusive, 0)));
    }

    /** The numbers from one up to another. */
    public static GpuLongStream range(long startInclusive, long endExclusive) {
        return startInclusive < endExclusive ? rangeClosed(startInclusive, endExclusive - 1) : rangeClosed(1L, 0L);
    }

    /** The numbers from one to another. */
    public static GpuLongStream rangeClosed(long startInclusive, long endInclusive) {
        return new GpuLongStream(Pipeline.longs(startInclusive, endInclusive));
    }

    /** The elements of an array. */
    public static GpuIntStream of(int... values) {
        return of(values, 0, values.length);
    }

    /** The elements of a part of an array. */
    public static GpuIntStream of(int[] values, int startInclusive, int endExclusive) {
        return new GpuIntStream(Pipeline.of(NumberType.INTS, values, startInclusive, endExclusive));
    }

    /** The elements of a buffer, on its device. */
    public static GpuIntStream ofInts(GpuBuffer<int[]> buffer) {
        return new GpuIntStream(Pipeline.of(NumberType.INTS, buffer, 0, buffer.length()));
    }

    /** The elements of an array. */
    public static GpuLongStream of(long... values) {
        return of(values, 0, values.length);
    }

    /** The elements of a part of an array. */
    public static GpuLongStream of(long[] values, int startInclusive, int endExclusive) {
        return new GpuLongStream(Pipeline.of(NumberType.LONGS, values, startInclusive, endExclusive));
    }

    /** The elements of a buffer, on its device. */
    public static GpuLongStream ofLongs(GpuBuffer<long[]> buffer) {
        return new GpuLongStream(Pipeline.of(NumberType.LONGS, buffer, 0, buffer.length()));
    }

    /** The elements of an array. */
    public static GpuDoubleStream of(double... values) {
        return of(values, 0, values.length);
    }

    /** The elements of a part of an array. */
    public static GpuDoubleStream of(double[] values, int startInclusive, int endExclusive) {
        return new GpuDoubleStream(Pipeline.of(NumberType.DOUBLES, values, startInclusive, endExclusive));
    }

    /** The elements of a buffer, on its device. */
    public static GpuDoubleStream ofDoubles(GpuBuffer<double[]> buffer) {
        return new GpuDoubleStream(Pipeline.of(NumberType.DOUBLES, buffer, 0, buffer.length()));
    }

    /** The elements of an array, widened. */
    public static GpuDoubleStream of(float[] values) {
        return of(values, 0, values.length);
    }

    /** The elements of a part of an array, widened. */
    public static GpuDoubleStream of(float[] values, int startInclusive, int endExclusive) {
        return widened(Pipeline.of(NumberType.FLOATS, values, startInclusive, endExclusive));
    }

    /** The elements of a buffer, widened, on its device. */
    public static GpuDoubleStream ofFloats(GpuBuffer<float[]> buffer) {
        return widened(Pipeline.of(NumberType.FLOATS, buffer, 0, buffer.length()));
    }

    private static GpuDoubleStream widened(Pipeline<Float> floats) {
        return new GpuDoubleStream(floats.map(NumberType.DOUBLES, Float::doubleValue));
    }

    /** Runs the action once for each {@code x} below the width and {@code y} below the height, in any order. */
    public static void forEach(int width, int height, IntBiConsumer action) {
        Runnable task = new Maps.ForEachPoint(Objects.requireNonNull(action));
        ArrayOperations.run(null, FastMath.taskFor(action, task), width, height, 1);
    }

    /** The same with each {@code z} below the depth. */
    public static void forEach(int width, int height, int depth, IntTriConsumer action) {
        Runnable task = new Maps.ForEachInBox(Objects.requireNonNull(action));
        ArrayOperations.run(null, FastMath.taskFor(action, task), width, height, depth);
    }

    /**
     * An action for {@code forEach} that may round otherwise than Java does, as under
     * {@code @GPUOptimize(fastMath = true)}. Its sums may be regrouped, and so run on tensor cores. That holds for the
     * stages of its stream too.
     */
    public static IntConsumer fastMath(IntConsumer action) {
        return new FastMath.OfLine(Objects.requireNonNull(action));
    }

    /** The same in two dimensions. */
    public static IntBiConsumer fastMath(IntBiConsumer action) {
        return new FastMath.OfPlane(Objects.requireNonNull(action));
    }

    /** The same in three. */
    public static IntTriConsumer fastMath(IntTriConsumer action) {
        return new FastMath.OfBox(Objects.requireNonNull(action));
    }
}
