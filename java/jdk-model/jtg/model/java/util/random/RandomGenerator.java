package jtg.model.java.util.random;

/** What all generators derive from their {@code long}s and {@code int}s, with the JDK's sequences. */
public interface RandomGenerator {
    long nextLong();

    default int nextInt() {
        return (int) (nextLong() >>> 32);
    }

    default boolean nextBoolean() {
        return nextInt() < 0;
    }

    default float nextFloat() {
        return (nextInt() >>> 8) * 0x1p-24f;
    }

    default double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    default void nextBytes(byte[] bytes) {
        long draw = 0;
        for (int i = 0; i < bytes.length; i++) {
            draw = i % 8 == 0 ? nextLong() : draw >> 8;
            bytes[i] = (byte) draw;
        }
    }

    default int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        return intBetween(0, bound);
    }

    default int nextInt(int origin, int bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        return intBetween(origin, bound);
    }

    private int intBetween(int origin, int bound) {
        int span = bound - origin;
        while (true) {
            int draw = nextInt();
            if (Integer.bitCount(span) == 1) {
                return origin + (draw & span - 1);
            }
            if (span < 0 && draw >= origin && draw < bound) {
                return draw;
            }
            // Draws from the last, incomplete run of `span` values would favour small results.
            draw >>>= 1;
            if (span > 0 && draw - draw % span + (span - 1) >= 0) {
                return origin + draw % span;
            }
        }
    }

    default long nextLong(long bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        return longBetween(0, bound);
    }

    default long nextLong(long origin, long bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        return longBetween(origin, bound);
    }

    private long longBetween(long origin, long bound) {
        long span = bound - origin;
        while (true) {
            long draw = nextLong();
            if (Long.bitCount(span) == 1) {
                return origin + (draw & span - 1);
            }
            if (span < 0 && draw >= origin && draw < bound) {
                return draw;
            }
            // Draws from the last, incomplete run of `span` values would favour small results.
            draw >>>= 1;
            if (span > 0 && draw - draw % span + (span - 1) >= 0) {
                return origin + draw % span;
            }
        }
    }

    default float nextFloat(float bound) {
        if (!(bound > 0 && bound < Float.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("bound must be finite and positive");
        }
        float scaled = nextFloat() * bound;
        return scaled < bound ? scaled : Math.nextDown(bound);
    }

    default float nextFloat(float origin, float bound) {
        if (!(origin < bound && bound - origin < Float.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        float scaled = nextFloat() * (bound - origin) + origin;
        return scaled < bound ? scaled : Math.nextDown(bound);
    }

    default double nextDouble(double bound) {
        if (!(bound > 0 && bound < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("bound must be finite and positive");
        }
        double scaled = nextDouble() * bound;
        return scaled < bound ? scaled : Math.nextDown(bound);
    }

    default double nextDouble(double origin, double bound) {
        if (!(origin < bound && bound - origin < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        double scaled = nextDouble() * (bound - origin) + origin;
        return scaled < bound ? scaled : Math.nextDown(bound);
    }
}
