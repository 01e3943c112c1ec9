package jtg.internal.device;

import jtg.api.annotations.GPUUnchecked;
import jtg.runtime.GpuBuffer;

/** What tasks need to know of a primitive type. */
public interface NumberType<T> {
    NumberType<Integer> INTS = new Ints();
    NumberType<Long> LONGS = new Longs();
    NumberType<Float> FLOATS = new Floats();
    NumberType<Double> DOUBLES = new Doubles();

    /** Only for the host. */
    Class<?> arrayType();

    int bytes();

    /** Takes an array or a buffer, and an index that lies within it. */
    T get(Object data, int index);

    void set(Object data, int index, T value);

    long bitsOf(T value);

    T withBits(long bits);

    /** Eight bits of an unsigned key that orders values as {@code Arrays.sort} does. */
    int digitOf(T value, int shift);

    /** Those of a value whose key is the highest: the greatest integer, or a NaN. */
    default long highestBits() {
        return bytes() == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
    }

    /** A task sees a buffer as an array, unless the user's code has the same buffer. */
    static Object arrayOf(Object data) {
        return data instanceof GpuBuffer<?> buffer ? buffer.array() : data;
    }

    /** That of {@code int}. */
    final class Ints implements NumberType<Integer> {
        @Override
        public Class<?> arrayType() {
            return int[].class;
        }

        @Override
        public int bytes() {
            return Integer.BYTES;
        }

        @Override
        @GPUUnchecked
        public Integer get(Object data, int index) {
            return ((int[]) arrayOf(data))[index];
        }

        @Override
        @GPUUnchecked
        public void set(Object data, int index, Integer value) {
            ((int[]) arrayOf(data))[index] = value;
        }

        @Override
        public long bitsOf(Integer value) {
            return value;
        }

        @Override
        public Integer withBits(long bits) {
            return (int) bits;
        }

        @Override
        public int digitOf(Integer value, int shift) {
            return (value ^ Integer.MIN_VALUE) >>> shift & 0xFF;
        }
    }

    /** That of {@code long}. */
    final class Longs implements NumberType<Long> {
        @Override
        public Class<?> arrayType() {
            return long[].class;
        }

        @Override
        public int bytes() {
            return Long.BYTES;
        }

        @Override
        @GPUUnchecked
        public Long get(Object data, int index) {
            return ((long[]) arrayOf(data))[index];
        }

        @Override
        @GPUUnchecked
        public void set(Object data, int index, Long value) {
            ((long[]) arrayOf(data))[index] = value;
        }

        @Override
        public long bitsOf(Long value) {
            return value;
        }

        @Override
        public Long withBits(long bits) {
            return bits;
        }

        @Override
        public int digitOf(Long value, int shift) {
            return (int) ((value ^ Long.MIN_VALUE) >>> shift) & 0xFF;
        }
    }

    /** That of {@code float}. */
    final class Floats implements NumberType<Float> {
        @Override
        public Class<?> arrayType() {
            return float[].class;
        }

        @Override
        public int bytes() {
            return Float.BYTES;
        }

        @Override
        @GPUUnchecked
        public Float get(Object data, int index) {
            return ((float[]) arrayOf(data))[index];
        }

        @Override
        @GPUUnchecked
        public void set(Object data, int index, Float value) {
            ((float[]) arrayOf(data))[index] = value;
        }

        @Override
        public long bitsOf(Float value) {
            return Float.floatToRawIntBits(value);
        }

        @Override
        public Float withBits(long bits) {
            return Float.intBitsToFloat((int) bits);
        }

        @Override
        public int digitOf(Float value, int shift) {
            int bits = Float.floatToRawIntBits(value);
            boolean isNan = (bits & Integer.MAX_VALUE) > 0x7F800000;
            return (isNan ? -1 : bits ^ (bits >> 31 | Integer.MIN_VALUE)) >>> shift & 0xFF;
        }
    }

    /** That of {@code double}. */
    final class Doubles implements NumberType<Double> {
        @Override
        public Class<?> arrayType() {
            return double[].class;
        }

        @Override
        public int bytes() {
            return Double.BYTES;
        }

        @Override
        @GPUUnchecked
        public Double get(Object data, int index) {
            return ((double[]) arrayOf(data))[index];
        }

        @Override
        @GPUUnchecked
        public void set(Object data, int index, Double value) {
            ((double[]) arrayOf(data))[index] = value;
        }

        @Override
        public long bitsOf(Double value) {
            return Double.doubleToRawLongBits(value);
        }

        @Override
        public Double withBits(long bits) {
            return Double.longBitsToDouble(bits);
        }

        @Override
        public int digitOf(Double value, int shift) {
            long bits = Double.doubleToRawLongBits(value);
            boolean isNan = (bits & Long.MAX_VALUE) > 0x7FF0000000000000L;
            return (int) ((isNan ? -1 : bits ^ (bits >> 63 | Long.MIN_VALUE)) >>> shift) & 0xFF;
        }
    }
}
