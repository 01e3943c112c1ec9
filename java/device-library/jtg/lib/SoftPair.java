package jtg.lib;

/**
 * The exact rounding errors of a sum and a product, and the {@code fma} that they give on a device
 * without one. With them a value is carried as a pair, a head and a much smaller tail.
 */
final class SoftPair {
    private SoftPair() {}

    /** Returns a + b - sum, where sum is the rounded a + b (Knuth). */
    static double sumError(double a, double b, double sum) {
        double fromB = sum - a;
        return (a - (sum - fromB)) + (b - fromB);
    }

    static float sumError(float a, float b, float sum) {
        float fromB = sum - a;
        return (a - (sum - fromB)) + (b - fromB);
    }

    /**
     * Returns a * b + c, rounded once. The product and the sum are exact as pairs, and the sum of
     * their tails is rounded to odd, so that it can be rounded again (Boldo and Melquiond).
     */
    static double fma(double a, double b, double c) {
        double product = a * b;
        double aTop = topHalf(a);
        double bTop = topHalf(b);
        double aRest = a - aTop;
        double bRest = b - bTop;
        double productTail = aTop * bTop - product + aTop * bRest + aRest * bTop + aRest * bRest;
        double sum = product + c;
        double sumTail = sumError(product, c, sum);
        double tail = sumTail + productTail;
        double lost = sumError(sumTail, productTail, tail);
        long bits = Double.doubleToRawLongBits(tail);
        long odd = bits + ((bits ^ Double.doubleToRawLongBits(lost)) >> 63) | 1;
        return sum + Double.longBitsToDouble(lost == 0 ? bits : odd);
    }

    static float fma(float a, float b, float c) {
        float product = a * b;
        float aTop = topHalf(a);
        float bTop = topHalf(b);
        float aRest = a - aTop;
        float bRest = b - bTop;
        float productTail = aTop * bTop - product + aTop * bRest + aRest * bTop + aRest * bRest;
        float sum = product + c;
        float sumTail = sumError(product, c, sum);
        float tail = sumTail + productTail;
        float lost = sumError(sumTail, productTail, tail);
        int bits = Float.floatToRawIntBits(tail);
        int odd = bits + ((bits ^ Float.floatToRawIntBits(lost)) >> 31) | 1;
        return sum + Float.intBitsToFloat(lost == 0 ? bits : odd);
    }

    /** Rounds to half the digits, so that products of the halves are exact (Veltkamp). */
    private static double topHalf(double x) {
        double spread = x * (0x1p27 + 1);
        return spread - (spread - x);
    }

    private static float topHalf(float x) {
        float spread = x * (0x1p12f + 1);
        return spread - (spread - x);
    }
}
