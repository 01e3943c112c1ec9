package jtg.model.java.lang;

import jtg.api.GPU;

/** Boxing, and the arithmetic of {@link java.lang.Double}. */
public final class Double extends Number implements Comparable<Double> {
    private final double value;

    private Double(double value) {
        this.value = value;
    }

    public static Double valueOf(double value) {
        return new Double(value);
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
        return (float) value;
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public int compareTo(Double other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Double box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static double min(double x, double y) {
        return GPU.min(x, y);
    }

    public static double max(double x, double y) {
        return GPU.max(x, y);
    }

    public static double sum(double x, double y) {
        return x + y;
    }

    public static boolean isNaN(double x) {
        return x != x;
    }

    public static boolean isInfinite(double x) {
        return GPU.fabs(x) == java.lang.Double.POSITIVE_INFINITY;
    }

    public static boolean isFinite(double x) {
        return GPU.fabs(x) < java.lang.Double.POSITIVE_INFINITY;
    }

    public static long doubleToRawLongBits(double x) {
        return GPU.as_long(x);
    }

    public static long doubleToLongBits(double x) {
        return x != x ? 0x7ff8000000000000L : GPU.as_long(x);
    }

    public static double longBitsToDouble(long bits) {
        return GPU.as_double(bits);
    }

    public static int hashCode(double x) {
        return Long.hashCode(doubleToLongBits(x));
    }

    public static int compare(double x, double y) {
        return Long.compare(rank(x), rank(y));
    }

    /** An integer that grows with {@code x}, with -0.0 below 0.0 and NaN above everything. */
    private static long rank(double x) {
        long bits = doubleToLongBits(x);
        return bits ^ bits >> 63 >>> 1;
    }
}
