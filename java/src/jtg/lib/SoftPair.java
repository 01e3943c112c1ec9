package jtg.lib;

/**
 * The exact rounding errors of a sum and a product. With them a value is carried as a pair of
 * doubles, a head and a much smaller tail, which together hold about 106 bits.
 */
final class SoftPair {
    private SoftPair() {}

    /** Returns a + b - sum, where sum is the rounded a + b (Knuth). */
    static double sumError(double a, double b, double sum) {
        double fromB = sum - a;
        return (a - (sum - fromB)) + (b - fromB);
    }

    /** Returns a * b - product, where product is the rounded a * b (Dekker). */
    static double productError(double a, double b, double product) {
        double aTop = topHalf(a);
        double bTop = topHalf(b);
        double aRest = a - aTop;
        double bRest = b - bTop;
        return aTop * bTop - product + aTop * bRest + aRest * bTop + aRest * bRest;
    }

    /** Rounds to 26 bits, so that products of the halves are exact (Veltkamp). */
    private static double topHalf(double x) {
        double spread = x * (0x1p27 + 1);
        return spread - (spread - x);
    }
}
