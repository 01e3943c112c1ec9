package jtg.model.java.lang;

import jtg.api.GPU;
import jtg.lib.Intrinsics;

/** Boxing, and the arithmetic of {@link java.lang.Integer}. */
public final class Integer extends Number implements Comparable<Integer> {
    private final int value;

    private Integer(int value) {
        this.value = value;
    }

    public static Integer valueOf(int value) {
        return new Integer(value);
    }

    @Override
    public int intValue() {
        return value;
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
    public int compareTo(Integer other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Integer box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static int min(int x, int y) {
        return GPU.min(x, y);
    }

    public static int max(int x, int y) {
        return GPU.max(x, y);
    }

    public static int sum(int x, int y) {
        return x + y;
    }

    public static int hashCode(int x) {
        return x;
    }

    public static int compare(int x, int y) {
        return (x > y ? 1 : 0) - (x < y ? 1 : 0);
    }

    public static int compareUnsigned(int x, int y) {
        return compare(x ^ java.lang.Integer.MIN_VALUE, y ^ java.lang.Integer.MIN_VALUE);
    }

    public static int signum(int x) {
        return GPU.sign(x);
    }

    public static int divideUnsigned(int x, int y) {
        // Java's own division gives the fault.
        return y == 0 ? x / y : Intrinsics.divideUnsigned(x, y);
    }

    public static int remainderUnsigned(int x, int y) {
        return x - divideUnsigned(x, y) * y;
    }

    public static int bitCount(int x) {
        return GPU.popcount(x);
    }

    public static int numberOfLeadingZeros(int x) {
        return GPU.clz(x);
    }

    public static int numberOfTrailingZeros(int x) {
        return Intrinsics.trailingZeros(x);
    }

    public static int highestOneBit(int x) {
        return x == 0 ? 0 : 1 << 31 - GPU.clz(x);
    }

    public static int lowestOneBit(int x) {
        return x & ~(x - 1);
    }

    public static int rotateLeft(int x, int distance) {
        return x << distance | x >>> -distance;
    }

    public static int rotateRight(int x, int distance) {
        return rotateLeft(x, -distance);
    }

    public static int reverseBytes(int x) {
        return rotateLeft(swap(x, 0x00ff00ff, 8), 16);
    }

    public static int reverse(int x) {
        int pairs = swap(x, 0x55555555, 1);
        return reverseBytes(swap(swap(pairs, 0x33333333, 2), 0x0f0f0f0f, 4));
    }

    /** Exchanges the bits under {@code mask} with those {@code distance} above them. */
    private static int swap(int x, int mask, int distance) {
        return (x & mask) << distance | x >>> distance & mask;
    }

    public static int compress(int x, int mask) {
        int packed = 0;
        for (int bit = 0; mask != 0; mask &= mask - 1, bit++) {
            packed |= (x >>> numberOfTrailingZeros(mask) & 1) << bit;
        }
        return packed;
    }

    public static int expand(int x, int mask) {
        int spread = 0;
        for (; mask != 0; mask &= mask - 1, x >>>= 1) {
            spread |= (x & 1) << numberOfTrailingZeros(mask);
        }
        return spread;
    }

    public static long toUnsignedLong(int x) {
        return x & 0xffffffffL;
    }
}
