package jtg.model.java.lang;

import jtg.api.GPU;

/** Boxing, and the arithmetic of {@link java.lang.Float}. */
public final class Float extends Number implements Comparable<Float> {
    private final float value;

    private Float(float value) {
        this.value = value;
    }

    public static Float valueOf(float value) {
        return new Float(value);
    }

    @Override
    public int intValue() {
        return (int) value;
    }

    @Override
    public long longValue() {
        return (long) value;
    }

    @Override
    public float floatValue() {
        return value;
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public int compareTo(Float other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Float box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static float min(float x, float y) {
        return GPU.min(x, y);
    }

    public static float max(float x, float y) {
        return GPU.max(x, y);
    }

    public static float sum(float x, float y) {
        return x + y;
    }

    public static boolean isNaN(float x) {
        return x != x;
    }

    public static boolean isInfinite(float x) {
        return GPU.fabs(x) == java.lang.Float.POSITIVE_INFINITY;
    }

    public static boolean isFinite(float x) {
        return GPU.fabs(x) < java.lang.Float.POSITIVE_INFINITY;
    }

    public static int floatToRawIntBits(float x) {
        return GPU.as_int(x);
    }

    public static int floatToIntBits(float x) {
        return x != x ? 0x7fc00000 : GPU.as_int(x);
    }

    public static float intBitsToFloat(int bits) {
        return GPU.as_float(bits);
    }

    public static int hashCode(float x) {
        return Integer.hashCode(floatToIntBits(x));
    }

    public static int compare(float x, float y) {
        return Integer.compare(rank(x), rank(y));
    }

    /** An integer that grows with {@code x}, with -0.0 below 0.0 and NaN above everything. */
    private static int rank(float x) {
        int bits = floatToIntBits(x);
        return bits ^ bits >> 31 >>> 1;
    }

    public static float float16ToFloat(short half) {
        return GPU.float16ToFloat(half);
    }

    public static short floatToFloat16(float x) {
        return GPU.floatToFloat16(x);
    }
}
