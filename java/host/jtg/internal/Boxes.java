package jtg.internal;

/** Boxed primitives. */
public final class Boxes {
    private Boxes() {}

    public static long bitsOf(Object box) {
        return box instanceof Float number ? Float.floatToRawIntBits(number)
                : box instanceof Double number ? Double.doubleToRawLongBits(number)
                : box instanceof Number number ? number.longValue()
                : box instanceof Character letter ? letter : (boolean) box ? 1 : 0;
    }
}
