package jtg.model.java.util;

import jtg.model.java.util.random.RandomGenerator;

/**
 * A seeded generator that gives the sequences which {@link java.util.Random} specifies. A subclass
 * may override any method, and may return anything from it, so each calls the others just as the
 * specification says.
 */
public class Random implements RandomGenerator {
    private static final long MULTIPLIER = 0x5deece66dL;

    /** Only the low 48 bits count. */
    private long state;
    private boolean hasSpareGaussian;
    private double spareGaussian;

    public Random(long seed) {
        setSeed(seed);
    }

    public void setSeed(long seed) {
        state = seed ^ MULTIPLIER;
        hasSpareGaussian = false;
    }

    protected int next(int bits) {
        state = state * MULTIPLIER + 11;
        return (int) (state << 16 >>> 16 >>> 48 - bits);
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
            if (draw - draw % bound + (bound - 1) >= 0) {
                return draw % bound;
            }
        }
    }

    public long nextLong() {
        long high = next(32);
        return (high << 32) + next(32);
    }

    public boolean nextBoolean() {
        return next(1) != 0;
    }

    public float nextFloat() {
        return next(24) * 0x1p-24f;
    }

    public double nextDouble() {
        long high = next(26);
        return ((high << 27) + next(27)) * 0x1p-53;
    }

    public void nextBytes(byte[] bytes) {
        int draw = 0;
        for (int i = 0; i < bytes.length; i++) {
            draw = i % 4 == 0 ? nextInt() : draw >> 8;
            bytes[i] = (byte) draw;
        }
    }

    public double nextGaussian() {
        if (hasSpareGaussian) {
            hasSpareGaussian = false;
            return spareGaussian;
        }
        double x;
        double y;
        double square;
        do {
            x = 2 * nextDouble() - 1;
            y = 2 * nextDouble() - 1;
            square = x * x + y * y;
        } while (square >= 1 || square == 0);
        double scale = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
        spareGaussian = y * scale;
        hasSpareGaussian = true;
        return x * scale;
    }
}
