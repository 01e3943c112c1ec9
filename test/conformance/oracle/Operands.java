package oracle;

import java.util.Random;

/** Triples of operands: first every pair of a type's edge values, then random ones. */
final class Operands {
    private static final int EDGES = 20;
    /** The triples that it takes to see every pair, and some more. */
    static final int ENOUGH = EDGES * EDGES + 112;

    private static final long[] INTEGERS = {
        0, 1, -1, 2, -3, 7, 31, 32, -64, 127, -128, 255, 32767, -32768, 65536, Integer.MAX_VALUE,
        Integer.MIN_VALUE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE,
    };
    private static final double[] REALS = {
        0, -0.0, 1, -1, 0.5, -0.5, 2, 2.5, -3, -1.5, 0.49999997f, 0.1, 300.75, -70000.5, 0x1p23 + 1,
        0x1p31, -0x1p63, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };

    private Operands() {}

    static Object at(Class<?> type, int index, Random random) {
        int triple = index / 3;
        if (triple >= EDGES * EDGES) {
            return any(type, random);
        }
        int[] edges = {triple % EDGES, triple / EDGES, random.nextInt(EDGES)};
        return edge(type, edges[index % 3]);
    }

    static Object mixed(Class<?> type, Random random) {
        return random.nextInt(4) == 0 ? edge(type, random.nextInt(EDGES)) : any(type, random);
    }

    /** Returns a number at either end of the exponent range, or an ordinary one to go with it. */
    static Object tiny(Class<?> type, Random random) {
        int kind = random.nextInt(6);
        if (!Primitives.isFloating(type) || kind == 0) {
            return edge(type, random.nextInt(EDGES));
        }
        int limit = type == float.class ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        int exponent = kind == 1 ? 2 : kind == 2 ? limit : 2 - limit - random.nextInt(24);
        return Primitives.cast(type, Math.scalb(random.nextDouble(-2, 2), exponent));
    }

    private static Object edge(Class<?> type, int which) {
        return Primitives.cast(
                type, Primitives.isFloating(type) ? (Number) REALS[which] : (Number) INTEGERS[which]);
    }

    private static Object any(Class<?> type, Random random) {
        return Primitives.cast(type, Primitives.isFloating(type)
                ? (Number) Math.scalb(random.nextDouble(-1, 1), random.nextInt(-4, 8))
                : (Number) (random.nextLong() >> random.nextInt(64)));
    }
}
