package jtg.api;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import jtg.internal.device.NumberType;
import jtg.internal.scope.Workspace;
import jtg.internal.stream.ArrayOperations;
import jtg.runtime.GpuBuffer;

/**
 * Fills, sorts and scans arrays and buffers on a device, with the method names of {@link java.util.Arrays}. An
 * operation on an array runs where a {@link GpuStream} would run. An operation on a buffer runs on that buffer's
 * device.
 */
@SuppressWarnings("overloads") // A buffer's type argument tells the overloads apart.
public final class GpuArrays {
    private GpuArrays() {}

    /**
     * Copies an array into a new buffer, which stays on the device. Lambdas reach its elements through
     * {@link GpuBuffer#array}.
     */
    public static <A> GpuBuffer<A> upload(A array) {
        return Workspace.use(null, workspace -> workspace.upload(array));
    }

    /** Allocates a buffer of zeros on the device, as in {@code allocate(float[].class, n)}. */
    public static <A> GpuBuffer<A> allocate(Class<A> arrayType, int length) {
        return Workspace.use(null, workspace -> workspace.allocate(arrayType, length));
    }

    /**
     * Sets each element of an array to the generator's result for its index. The generator must return a record, a
     * boxed primitive, an enum constant or null.
     */
    public static <T> void setAll(T[] array, IntFunction<? extends T> generator) {
        Objects.requireNonNull(generator);
        GpuStream.range(0, array.length).forEach(index -> array[index] = generator.apply(index));
    }

    /** Sorts a buffer of {@code int}, {@code long}, {@code float} or {@code double} values into ascending order. */
    public static void sort(GpuBuffer<?> buffer) {
        for (NumberType<?> type : List.of(NumberType.INTS, NumberType.LONGS, NumberType.FLOATS, NumberType.DOUBLES)) {
            if (type.arrayType() == buffer.arrayType()) {
                ArrayOperations.sort(type, buffer, 0, buffer.length());
                return;
            }
        }
        throw new IllegalArgumentException("cannot sort " + buffer);
    }

    /** Sets each element of an array to the generator's result for its index. */
    public static void setAll(int[] array, IntUnaryOperator generator) {
        ArrayOperations.setAll(NumberType.INTS, array, generator::applyAsInt);
    }

    /** Sets each element of a buffer to the generator's result for its index. */
    public static void setAll(GpuBuffer<int[]> buffer, IntUnaryOperator generator) {
        ArrayOperations.setAll(NumberType.INTS, buffer, generator::applyAsInt);
    }

    /** Sets each element of an array to the value. */
    public static void fill(int[] array, int value) {
        fill(array, 0, array.length, value);
    }

    /**
     * Sets each element of a range of an array to the value. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void fill(int[] array, int fromIndex, int toIndex, int value) {
        ArrayOperations.fill(NumberType.INTS, array, fromIndex, toIndex, value);
    }

    /** Sets each element of a buffer to the value. */
    public static void fill(GpuBuffer<int[]> buffer, int value) {
        ArrayOperations.fill(NumberType.INTS, buffer, 0, buffer.length(), value);
    }

    /** Sorts an array into ascending order. */
    public static void sort(int[] array) {
        sort(array, 0, array.length);
    }

    /**
     * Sorts a range of an array into ascending order. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void sort(int[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.INTS, array, fromIndex, toIndex);
    }

    /**
     * Replaces each element of an array with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(int[] array, IntBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /**
     * Replaces each element of a range of an array with the result of combining it and all the elements before it. The
     * range includes {@code fromIndex} and excludes {@code toIndex}. The operator must be associative, but need not be
     * commutative.
     */
    public static void parallelPrefix(int[] array, int fromIndex, int toIndex, IntBinaryOperator operator) {
        ArrayOperations.scan(NumberType.INTS, array, fromIndex, toIndex, operator::applyAsInt);
    }

    /**
     * Replaces each element of a buffer with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(GpuBuffer<int[]> buffer, IntBinaryOperator operator) {
        ArrayOperations.scan(NumberType.INTS, buffer, 0, buffer.length(), operator::applyAsInt);
    }

    /** Sets each element of an array to the generator's result for its index. */
    public static void setAll(long[] array, IntToLongFunction generator) {
        ArrayOperations.setAll(NumberType.LONGS, array, generator::applyAsLong);
    }

    /** Sets each element of a buffer to the generator's result for its index. */
    public static void setAll(GpuBuffer<long[]> buffer, IntToLongFunction generator) {
        ArrayOperations.setAll(NumberType.LONGS, buffer, generator::applyAsLong);
    }

    /** Sets each element of an array to the value. */
    public static void fill(long[] array, long value) {
        fill(array, 0, array.length, value);
    }

    /**
     * Sets each element of a range of an array to the value. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void fill(long[] array, int fromIndex, int toIndex, long value) {
        ArrayOperations.fill(NumberType.LONGS, array, fromIndex, toIndex, value);
    }

    /** Sets each element of a buffer to the value. */
    public static void fill(GpuBuffer<long[]> buffer, long value) {
        ArrayOperations.fill(NumberType.LONGS, buffer, 0, buffer.length(), value);
    }

    /** Sorts an array into ascending order. */
    public static void sort(long[] array) {
        sort(array, 0, array.length);
    }

    /**
     * Sorts a range of an array into ascending order. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void sort(long[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.LONGS, array, fromIndex, toIndex);
    }

    /**
     * Replaces each element of an array with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(long[] array, LongBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /**
     * Replaces each element of a range of an array with the result of combining it and all the elements before it. The
     * range includes {@code fromIndex} and excludes {@code toIndex}. The operator must be associative, but need not be
     * commutative.
     */
    public static void parallelPrefix(long[] array, int fromIndex, int toIndex, LongBinaryOperator operator) {
        ArrayOperations.scan(NumberType.LONGS, array, fromIndex, toIndex, operator::applyAsLong);
    }

    /**
     * Replaces each element of a buffer with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(GpuBuffer<long[]> buffer, LongBinaryOperator operator) {
        ArrayOperations.scan(NumberType.LONGS, buffer, 0, buffer.length(), operator::applyAsLong);
    }

    /** Sets each element of an array to the generator's result for its index. */
    public static void setAll(float[] array, IntToFloatFunction generator) {
        ArrayOperations.setAll(NumberType.FLOATS, array, generator::applyAsFloat);
    }

    /** Sets each element of a buffer to the generator's result for its index. */
    public static void setAll(GpuBuffer<float[]> buffer, IntToFloatFunction generator) {
        ArrayOperations.setAll(NumberType.FLOATS, buffer, generator::applyAsFloat);
    }

    /** Sets each element of an array to the value. */
    public static void fill(float[] array, float value) {
        fill(array, 0, array.length, value);
    }

    /**
     * Sets each element of a range of an array to the value. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void fill(float[] array, int fromIndex, int toIndex, float value) {
        ArrayOperations.fill(NumberType.FLOATS, array, fromIndex, toIndex, value);
    }

    /** Sets each element of a buffer to the value. */
    public static void fill(GpuBuffer<float[]> buffer, float value) {
        ArrayOperations.fill(NumberType.FLOATS, buffer, 0, buffer.length(), value);
    }

    /** Sorts an array into ascending order. */
    public static void sort(float[] array) {
        sort(array, 0, array.length);
    }

    /**
     * Sorts a range of an array into ascending order. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void sort(float[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.FLOATS, array, fromIndex, toIndex);
    }

    /**
     * Replaces each element of an array with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(float[] array, FloatBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /**
     * Replaces each element of a range of an array with the result of combining it and all the elements before it. The
     * range includes {@code fromIndex} and excludes {@code toIndex}. The operator must be associative, but need not be
     * commutative.
     */
    public static void parallelPrefix(float[] array, int fromIndex, int toIndex, FloatBinaryOperator operator) {
        ArrayOperations.scan(NumberType.FLOATS, array, fromIndex, toIndex, operator::applyAsFloat);
    }

    /**
     * Replaces each element of a buffer with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(GpuBuffer<float[]> buffer, FloatBinaryOperator operator) {
        ArrayOperations.scan(NumberType.FLOATS, buffer, 0, buffer.length(), operator::applyAsFloat);
    }

    /** Sets each element of an array to the generator's result for its index. */
    public static void setAll(double[] array, IntToDoubleFunction generator) {
        ArrayOperations.setAll(NumberType.DOUBLES, array, generator::applyAsDouble);
    }

    /** Sets each element of a buffer to the generator's result for its index. */
    public static void setAll(GpuBuffer<double[]> buffer, IntToDoubleFunction generator) {
        ArrayOperations.setAll(NumberType.DOUBLES, buffer, generator::applyAsDouble);
    }

    /** Sets each element of an array to the value. */
    public static void fill(double[] array, double value) {
        fill(array, 0, array.length, value);
    }

    /**
     * Sets each element of a range of an array to the value. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void fill(double[] array, int fromIndex, int toIndex, double value) {
        ArrayOperations.fill(NumberType.DOUBLES, array, fromIndex, toIndex, value);
    }

    /** Sets each element of a buffer to the value. */
    public static void fill(GpuBuffer<double[]> buffer, double value) {
        ArrayOperations.fill(NumberType.DOUBLES, buffer, 0, buffer.length(), value);
    }

    /** Sorts an array into ascending order. */
    public static void sort(double[] array) {
        sort(array, 0, array.length);
    }

    /**
     * Sorts a range of an array into ascending order. The range includes {@code fromIndex} and excludes
     * {@code toIndex}.
     */
    public static void sort(double[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.DOUBLES, array, fromIndex, toIndex);
    }

    /**
     * Replaces each element of an array with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(double[] array, DoubleBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /**
     * Replaces each element of a range of an array with the result of combining it and all the elements before it. The
     * range includes {@code fromIndex} and excludes {@code toIndex}. The operator must be associative, but need not be
     * commutative.
     */
    public static void parallelPrefix(double[] array, int fromIndex, int toIndex, DoubleBinaryOperator operator) {
        ArrayOperations.scan(NumberType.DOUBLES, array, fromIndex, toIndex, operator::applyAsDouble);
    }

    /**
     * Replaces each element of a buffer with the result of combining it and all the elements before it. The operator
     * must be associative, but need not be commutative.
     */
    public static void parallelPrefix(GpuBuffer<double[]> buffer, DoubleBinaryOperator operator) {
        ArrayOperations.scan(NumberType.DOUBLES, buffer, 0, buffer.length(), operator::applyAsDouble);
    }
}
