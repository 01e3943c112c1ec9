package jtg.internal.support;

/** Boxed primitives. */
public final class Boxes {
    private Boxes() {}

    public static long bitsOf(Object box) {
        return box instanceof Float number ? Float.floatToRawIntBits(number)
                : box instanceof Double number ? Double.doubleToRawLongBits(number)
                : box instanceof Number number ? number.longValue()
                : box instanceof Character letter ? letter : (boolean) box ? 1 : 0;
    }

    /** The box of an {@code int} or a narrower type. */
    public static Object narrow(int value, Class<?> type) {
        return type == boolean.class ? (Object) (value != 0) : type == byte.class ? (Object) (byte) value
                : type == short.class ? (Object) (short) value : type == char.class ? (Object) (char) value
                : (Object) value;
    }
}
