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
 * Creates streams of numbers that run on a device. Their methods have the same names and meanings as those of the JDK's
 * parallel streams.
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

    /** Returns a stream of the numbers from {@code startInclusive} up to, but not including, {@code endExclusive}. */
    public static GpuIntStream range(int startInclusive, int endExclusive) {
        return new GpuIntStream(Pipeline.ints(startInclusive, Math.max((long) endExclusive - startInclusive, 0)));
    }

    /** Returns a stream of the numbers from {@code startInclusive} up to and including {@code endInclusive}. */
    public static GpuIntStream rangeClosed(int startInclusive, int endInclusive) {
        return new GpuIntStream(Pipeline.ints(startInclusive, Math.max(endInclusive + 1L - startInclusive, 0)));
    }

    /** Returns a stream of the numbers from {@code startInclusive} up to, but not including, {@code endExclusive}. */
    public static GpuLongStream range(long startInclusive, long endExclusive) {
        return startInclusive < endExclusive ? rangeClosed(startInclusive, endExclusive - 1) : rangeClosed(1L, 0L);
    }

    /** Returns a stream of the numbers from {@code startInclusive} up to and including {@code endInclusive}. */
    public static GpuLongStream rangeClosed(long startInclusive, long endInclusive) {
        return new GpuLongStream(Pipeline.longs(startInclusive, endInclusive));
    }

    /** Returns a stream of the elements of an array. */
    public static GpuIntStream of(int... values) {
        return of(values, 0, values.length);
    }

    /** Returns a stream of the elements in a range of an array. */
    public static GpuIntStream of(int[] values, int startInclusive, int endExclusive) {
        return new GpuIntStream(Pipeline.of(NumberType.INTS, values, startInclusive, endExclusive));
    }

    /** Returns a stream of the elements of a buffer. It runs on the buffer's device. */
    public static GpuIntStream ofInts(GpuBuffer<int[]> buffer) {
        return new GpuIntStream(Pipeline.of(NumberType.INTS, buffer, 0, buffer.length()));
    }

    /** Returns a stream of the elements of an array. */
    public static GpuLongStream of(long... values) {
        return of(values, 0, values.length);
    }

    /** Returns a stream of the elements in a range of an array. */
    public static GpuLongStream of(long[] values, int startInclusive, int endExclusive) {
        return new GpuLongStream(Pipeline.of(NumberType.LONGS, values, startInclusive, endExclusive));
    }

    /** Returns a stream of the elements of a buffer. It runs on the buffer's device. */
    public static GpuLongStream ofLongs(GpuBuffer<long[]> buffer) {
        return new GpuLongStream(Pipeline.of(NumberType.LONGS, buffer, 0, buffer.length()));
    }

    /** Returns a stream of the elements of an array. */
    public static GpuDoubleStream of(double... values) {
        return of(values, 0, values.length);
    }

    /** Returns a stream of the elements in a range of an array. */
    public static GpuDoubleStream of(double[] values, int startInclusive, int endExclusive) {
        return new GpuDoubleStream(Pipeline.of(NumberType.DOUBLES, values, startInclusive, endExclusive));
    }

    /** Returns a stream of the elements of a buffer. It runs on the buffer's device. */
    public static GpuDoubleStream ofDoubles(GpuBuffer<double[]> buffer) {
        return new GpuDoubleStream(Pipeline.of(NumberType.DOUBLES, buffer, 0, buffer.length()));
    }

    /** Returns a stream of the elements of an array, converted to {@code double}. */
    public static GpuDoubleStream of(float[] values) {
        return of(values, 0, values.length);
    }

    /** Returns a stream of the elements in a range of an array, converted to {@code double}. */
    public static GpuDoubleStream of(float[] values, int startInclusive, int endExclusive) {
        return widened(Pipeline.of(NumberType.FLOATS, values, startInclusive, endExclusive));
    }

    /** Returns a stream of the elements of a buffer, converted to {@code double}. It runs on the buffer's device. */
    public static GpuDoubleStream ofFloats(GpuBuffer<float[]> buffer) {
        return widened(Pipeline.of(NumberType.FLOATS, buffer, 0, buffer.length()));
    }

    private static GpuDoubleStream widened(Pipeline<Float> floats) {
        return new GpuDoubleStream(floats.map(NumberType.DOUBLES, Float::doubleValue));
    }

    /** Runs the action once for each point {@code (x, y)} of a rectangle of the given size, in any order. */
    public static void forEach(int width, int height, IntBiConsumer action) {
        Runnable task = new Maps.ForEachPoint(Objects.requireNonNull(action));
        ArrayOperations.run(null, FastMath.taskFor(action, task), width, height, 1);
    }

    /** Runs the action once for each point {@code (x, y, z)} of a box of the given size, in any order. */
    public static void forEach(int width, int height, int depth, IntTriConsumer action) {
        Runnable task = new Maps.ForEachInBox(Objects.requireNonNull(action));
        ArrayOperations.run(null, FastMath.taskFor(action, task), width, height, depth);
    }

    /**
     * Wraps an action for {@code forEach} so that its floating-point results may be rounded differently from Java's, as
     * under {@code @GPUOptimize(fastMath = true)}. The compiler may then regroup the action's sums, and so run them on
     * tensor cores. The same applies to the other stages of the action's stream.
     */
    public static IntConsumer fastMath(IntConsumer action) {
        return new FastMath.OfLine(Objects.requireNonNull(action));
    }

    /** Does the same as {@link #fastMath(IntConsumer)} for an action in two dimensions. */
    public static IntBiConsumer fastMath(IntBiConsumer action) {
        return new FastMath.OfPlane(Objects.requireNonNull(action));
    }

    /** Does the same as {@link #fastMath(IntConsumer)} for an action in three dimensions. */
    public static IntTriConsumer fastMath(IntTriConsumer action) {
        return new FastMath.OfBox(Objects.requireNonNull(action));
    }
}
