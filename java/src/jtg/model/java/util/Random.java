package jtg.model.java.util;

/** A seeded generator that gives the sequences which {@link java.util.Random} specifies. */
public class Random {
    private static final long MULTIPLIER = 0x5deece66dL;

    /** Only the low 48 bits count. */
    private long state;
    private double spareGaussian = Double.NaN;

    public Random(long seed) {
        state = seed ^ MULTIPLIER;
    }

    public void setSeed(long seed) {
        state = seed ^ MULTIPLIER;
        spareGaussian = Double.NaN;
    }

    protected int next(int bits) {
        state = state * MULTIPLIER + 11;
        return (int) (state << 16 >>> 64 - bits);
    }

    public int nextInt() {
        return next(32);
    }

    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        if (Integer.bitCount(bound) == 1) {
            return next(31) >> Integer.numberOfLeadingZeros(bound);
        }
        while (true) {
            int draw = next(31);
            // Draws from the last, incomplete run of `bound` values would favour small results.
            if (draw - draw % bound <= Integer.MAX_VALUE - (bound - 1)) {
                return draw % bound;
            }
        }
    }

    public long nextLong() {
        long high = next(32);
        return (high << 32) + next(32);
    }

    public boolean nextBoolean() {
        return next(1) == 1;
    }

    public float nextFloat() {
        return next(24) * 0x1p-24f;
    }

    public double nextDouble() {
        long high = next(26);
        return (high << 27 | next(27)) * 0x1p-53;
    }

    public void nextBytes(byte[] bytes) {
        int draw = 0;
        for (int i = 0; i < bytes.length; i++) {
            draw = i % 4 == 0 ? nextInt() : draw >> 8;
            bytes[i] = (byte) draw;
        }
    }

    public double nextGaussian() {
        double result = spareGaussian;
        spareGaussian = Double.NaN;
        while (Double.isNaN(result)) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                double scale = Math.sqrt(-2 * StrictMath.log(square) / square);
                result = x * scale;
                spareGaussian = y * scale;
            }
        }
        return result;
    }
}
