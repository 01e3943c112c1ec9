package jtg.model.java.lang;

import jtg.api.GPU;
import jtg.lib.Intrinsics;

/** Boxing, and the arithmetic of {@link java.lang.Long}. */
public final class Long extends Number implements Comparable<Long> {
    private final long value;

    private Long(long value) {
        this.value = value;
    }

    public static Long valueOf(long value) {
        return new Long(value);
    }

    @Override
    public int intValue() {
        return (int) value;
    }

    @Override
    public long longValue() {
        return value;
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
    public int compareTo(Long other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Long box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static long min(long x, long y) {
        return GPU.min(x, y);
    }

    public static long max(long x, long y) {
        return GPU.max(x, y);
    }

    public static long sum(long x, long y) {
        return x + y;
    }

    public static int hashCode(long x) {
        return (int) (x ^ x >>> 32);
    }

    public static int compare(long x, long y) {
        return (x > y ? 1 : 0) - (x < y ? 1 : 0);
    }

    public static int compareUnsigned(long x, long y) {
        return compare(x ^ java.lang.Long.MIN_VALUE, y ^ java.lang.Long.MIN_VALUE);
    }

    public static int signum(long x) {
        return (int) GPU.sign(x);
    }

    public static long divideUnsigned(long x, long y) {
        // Java's own division gives the fault.
        return y == 0 ? x / y : Intrinsics.divideUnsigned(x, y);
    }

    public static long remainderUnsigned(long x, long y) {
        return x - divideUnsigned(x, y) * y;
    }

    public static int bitCount(long x) {
        return GPU.popcount(x);
    }

    public static int numberOfLeadingZeros(long x) {
        return GPU.clz(x);
    }

    public static int numberOfTrailingZeros(long x) {
        return (int) Intrinsics.trailingZeros(x);
    }

    public static long highestOneBit(long x) {
        return x == 0 ? 0 : 1L << 63 - GPU.clz(x);
    }

    public static long lowestOneBit(long x) {
        return x & ~(x - 1);
    }

    public static long rotateLeft(long x, int distance) {
        return x << distance | x >>> -distance;
    }

    public static long rotateRight(long x, int distance) {
        return rotateLeft(x, -distance);
    }

    public static long reverseBytes(long x) {
        return rotateLeft(swap(swap(x, 0x00ff00ff00ff00ffL, 8), 0x0000ffff0000ffffL, 16), 32);
    }

    public static long reverse(long x) {
        long pairs = swap(x, 0x5555555555555555L, 1);
        return reverseBytes(swap(swap(pairs, 0x3333333333333333L, 2), 0x0f0f0f0f0f0f0f0fL, 4));
    }

    /** Exchanges the bits under {@code mask} with those {@code distance} above them. */
    private static long swap(long x, long mask, int distance) {
        return (x & mask) << distance | x >>> distance & mask;
    }

    public static long compress(long x, long mask) {
        long packed = 0;
        for (int bit = 0; mask != 0; mask &= mask - 1, bit++) {
            packed |= (x >>> numberOfTrailingZeros(mask) & 1) << bit;
        }
        return packed;
    }

    public static long expand(long x, long mask) {
        long spread = 0;
        for (; mask != 0; mask &= mask - 1, x >>>= 1) {
            spread |= (x & 1) << numberOfTrailingZeros(mask);
        }
        return spread;
    }
}
