package jtg.model.java.lang;

/** Boxing, and the arithmetic of {@link java.lang.Boolean}. */
public final class Boolean implements Comparable<Boolean> {
    private final boolean value;

    private Boolean(boolean value) {
        this.value = value;
    }

    public static Boolean valueOf(boolean value) {
        return new Boolean(value);
    }

    public boolean booleanValue() {
        return value;
    }

    @Override
    public int compareTo(Boolean other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Boolean box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(boolean x) {
        return x ? 1231 : 1237;
    }

    public static int compare(boolean x, boolean y) {
        return (x ? 1 : 0) - (y ? 1 : 0);
    }

    public static boolean logicalAnd(boolean x, boolean y) {
        return x & y;
    }

    public static boolean logicalOr(boolean x, boolean y) {
        return x | y;
    }

    public static boolean logicalXor(boolean x, boolean y) {
        return x ^ y;
    }
}
