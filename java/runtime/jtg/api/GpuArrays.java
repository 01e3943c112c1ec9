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
 * The methods of {@link java.util.Arrays} that gain from a device, for arrays and for buffers. They run where a
 * {@link GpuStream} would, or on their buffer's device.
 */
@SuppressWarnings("overloads") // A buffer's type argument tells the overloads apart.
public final class GpuArrays {
    private GpuArrays() {}

    /** A copy of an array that stays on the device. Lambdas use it through {@link GpuBuffer#array}. */
    public static <A> GpuBuffer<A> upload(A array) {
        return Workspace.use(null, workspace -> workspace.upload(array));
    }

    /** A buffer of zeros, such as {@code allocate(float[].class, n)}. */
    public static <A> GpuBuffer<A> allocate(Class<A> arrayType, int length) {
        return Workspace.use(null, workspace -> workspace.allocate(arrayType, length));
    }

    /** Sets each element to a function of its index, which gives a record, a box, an enum's constant or null. */
    public static <T> void setAll(T[] array, IntFunction<? extends T> generator) {
        Objects.requireNonNull(generator);
        GpuStream.range(0, array.length).forEach(index -> array[index] = generator.apply(index));
    }

    /** Sorts a buffer of {@code int}s, {@code long}s, {@code float}s or {@code double}s into ascending order. */
    public static void sort(GpuBuffer<?> buffer) {
        for (NumberType<?> type : List.of(NumberType.INTS, NumberType.LONGS, NumberType.FLOATS, NumberType.DOUBLES)) {
            if (type.arrayType() == buffer.arrayType()) {
                ArrayOperations.sort(type, buffer, 0, buffer.length());
                return;
            }
        }
        throw new IllegalArgumentException("cannot sort " + buffer);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(int[] array, IntUnaryOperator generator) {
        ArrayOperations.setAll(NumberType.INTS, array, generator::applyAsInt);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(GpuBuffer<int[]> buffer, IntUnaryOperator generator) {
        ArrayOperations.setAll(NumberType.INTS, buffer, generator::applyAsInt);
    }

    /** Sets each element to a value. */
    public static void fill(int[] array, int value) {
        fill(array, 0, array.length, value);
    }

    /** Sets each element of a range to a value. */
    public static void fill(int[] array, int fromIndex, int toIndex, int value) {
        ArrayOperations.fill(NumberType.INTS, array, fromIndex, toIndex, value);
    }

    /** Sets each element to a value. */
    public static void fill(GpuBuffer<int[]> buffer, int value) {
        ArrayOperations.fill(NumberType.INTS, buffer, 0, buffer.length(), value);
    }

    /** Sorts into ascending order. */
    public static void sort(int[] array) {
        sort(array, 0, array.length);
    }

    /** Sorts a range into ascending order. */
    public static void sort(int[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.INTS, array, fromIndex, toIndex);
    }

    /** Combines each element with all before it. The operator must be associative. */
    public static void parallelPrefix(int[] array, IntBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /** The same within a range. */
    public static void parallelPrefix(int[] array, int fromIndex, int toIndex, IntBinaryOperator operator) {
        ArrayOperations.scan(NumberType.INTS, array, fromIndex, toIndex, operator::applyAsInt);
    }

    /** The same in a buffer. */
    public static void parallelPrefix(GpuBuffer<int[]> buffer, IntBinaryOperator operator) {
        ArrayOperations.scan(NumberType.INTS, buffer, 0, buffer.length(), operator::applyAsInt);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(long[] array, IntToLongFunction generator) {
        ArrayOperations.setAll(NumberType.LONGS, array, generator::applyAsLong);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(GpuBuffer<long[]> buffer, IntToLongFunction generator) {
        ArrayOperations.setAll(NumberType.LONGS, buffer, generator::applyAsLong);
    }

    /** Sets each element to a value. */
    public static void fill(long[] array, long value) {
        fill(array, 0, array.length, value);
    }

    /** Sets each element of a range to a value. */
    public static void fill(long[] array, int fromIndex, int toIndex, long value) {
        ArrayOperations.fill(NumberType.LONGS, array, fromIndex, toIndex, value);
    }

    /** Sets each element to a value. */
    public static void fill(GpuBuffer<long[]> buffer, long value) {
        ArrayOperations.fill(NumberType.LONGS, buffer, 0, buffer.length(), value);
    }

    /** Sorts into ascending order. */
    public static void sort(long[] array) {
        sort(array, 0, array.length);
    }

    /** Sorts a range into ascending order. */
    public static void sort(long[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.LONGS, array, fromIndex, toIndex);
    }

    /** Combines each element with all before it. The operator must be associative. */
    public static void parallelPrefix(long[] array, LongBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /** The same within a range. */
    public static void parallelPrefix(long[] array, int fromIndex, int toIndex, LongBinaryOperator operator) {
        ArrayOperations.scan(NumberType.LONGS, array, fromIndex, toIndex, operator::applyAsLong);
    }

    /** The same in a buffer. */
    public static void parallelPrefix(GpuBuffer<long[]> buffer, LongBinaryOperator operator) {
        ArrayOperations.scan(NumberType.LONGS, buffer, 0, buffer.length(), operator::applyAsLong);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(float[] array, IntToFloatFunction generator) {
        ArrayOperations.setAll(NumberType.FLOATS, array, generator::applyAsFloat);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(GpuBuffer<float[]> buffer, IntToFloatFunction generator) {
        ArrayOperations.setAll(NumberType.FLOATS, buffer, generator::applyAsFloat);
    }

    /** Sets each element to a value. */
    public static void fill(float[] array, float value) {
        fill(array, 0, array.length, value);
    }

    /** Sets each element of a range to a value. */
    public static void fill(float[] array, int fromIndex, int toIndex, float value) {
        ArrayOperations.fill(NumberType.FLOATS, array, fromIndex, toIndex, value);
    }

    /** Sets each element to a value. */
    public static void fill(GpuBuffer<float[]> buffer, float value) {
        ArrayOperations.fill(NumberType.FLOATS, buffer, 0, buffer.length(), value);
    }

    /** Sorts into ascending order. */
    public static void sort(float[] array) {
        sort(array, 0, array.length);
    }

    /** Sorts a range into ascending order. */
    public static void sort(float[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.FLOATS, array, fromIndex, toIndex);
    }

    /** Combines each element with all before it. The operator must be associative. */
    public static void parallelPrefix(float[] array, FloatBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /** The same within a range. */
    public static void parallelPrefix(float[] array, int fromIndex, int toIndex, FloatBinaryOperator operator) {
        ArrayOperations.scan(NumberType.FLOATS, array, fromIndex, toIndex, operator::applyAsFloat);
    }

    /** The same in a buffer. */
    public static void parallelPrefix(GpuBuffer<float[]> buffer, FloatBinaryOperator operator) {
        ArrayOperations.scan(NumberType.FLOATS, buffer, 0, buffer.length(), operator::applyAsFloat);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(double[] array, IntToDoubleFunction generator) {
        ArrayOperations.setAll(NumberType.DOUBLES, array, generator::applyAsDouble);
    }

    /** Sets each element to a function of its index. */
    public static void setAll(GpuBuffer<double[]> buffer, IntToDoubleFunction generator) {
        ArrayOperations.setAll(NumberType.DOUBLES, buffer, generator::applyAsDouble);
    }

    /** Sets each element to a value. */
    public static void fill(double[] array, double value) {
        fill(array, 0, array.length, value);
    }

    /** Sets each element of a range to a value. */
    public static void fill(double[] array, int fromIndex, int toIndex, double value) {
        ArrayOperations.fill(NumberType.DOUBLES, array, fromIndex, toIndex, value);
    }

    /** Sets each element to a value. */
    public static void fill(GpuBuffer<double[]> buffer, double value) {
        ArrayOperations.fill(NumberType.DOUBLES, buffer, 0, buffer.length(), value);
    }

    /** Sorts into ascending order. */
    public static void sort(double[] array) {
        sort(array, 0, array.length);
    }

    /** Sorts a range into ascending order. */
    public static void sort(double[] array, int fromIndex, int toIndex) {
        ArrayOperations.sort(NumberType.DOUBLES, array, fromIndex, toIndex);
    }

    /** Combines each element with all before it. The operator must be associative. */
    public static void parallelPrefix(double[] array, DoubleBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    /** The same within a range. */
    public static void parallelPrefix(double[] array, int fromIndex, int toIndex, DoubleBinaryOperator operator) {
        ArrayOperations.scan(NumberType.DOUBLES, array, fromIndex, toIndex, operator::applyAsDouble);
    }

    /** The same in a buffer. */
    public static void parallelPrefix(GpuBuffer<double[]> buffer, DoubleBinaryOperator operator) {
        ArrayOperations.scan(NumberType.DOUBLES, buffer, 0, buffer.length(), operator::applyAsDouble);
    }
}
