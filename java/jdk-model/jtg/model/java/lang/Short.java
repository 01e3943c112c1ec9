package jtg.model.java.lang;

/** Boxing, and the arithmetic of {@link java.lang.Short}. */
public final class Short extends Number implements Comparable<Short> {
    private final short value;

    private Short(short value) {
        this.value = value;
    }

    public static Short valueOf(short value) {
        return new Short(value);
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
    public int compareTo(Short other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Short box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(short x) {
        return x;
    }

    public static int compare(short x, short y) {
        return x - y;
    }

    public static int toUnsignedInt(short x) {
        return x & 0xffff;
    }

    public static long toUnsignedLong(short x) {
        return toUnsignedInt(x);
    }

    public static int compareUnsigned(short x, short y) {
        return toUnsignedInt(x) - toUnsignedInt(y);
    }

    public static short reverseBytes(short x) {
        return (short) (Integer.reverseBytes(x) >> 16);
    }
}
