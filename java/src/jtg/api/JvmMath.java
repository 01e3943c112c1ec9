package jtg.api;

/** The JVM's side of the device functions that {@link Math} lacks. */
final class JvmMath {
    private static final double LOG2_E = 1.4426950408889634;

    private JvmMath() {}

    static double log2(double x) {
        if (!(x > 0) || Double.isInfinite(x)) {
            return Math.log(x);
        }
        // Taking out the nearest power of two first makes those powers exact.
        int exponent = (int) Math.rint(Math.log(x) * LOG2_E);
        return exponent + Math.log(Math.scalb(x, -exponent)) * LOG2_E;
    }
}
