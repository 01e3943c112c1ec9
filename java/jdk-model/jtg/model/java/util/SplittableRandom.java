package jtg.model.java.util;

import jtg.model.java.util.random.RandomGenerator;

/**
 * SplitMix, with the JDK's sequences: a counter that goes up by an odd step, through a hash. See Steele, Lea and
 * Flood, "Fast splittable pseudorandom number generators" (2014).
 */
public final class SplittableRandom implements RandomGenerator {
    private long counter;
    private final long step;

    public SplittableRandom(long seed) {
        this(seed, 0x9e3779b97f4a7c15L);
    }

    private SplittableRandom(long counter, long step) {
        this.counter = counter;
        this.step = step;
    }

    private static long folded(long bits, int shift) {
        return bits ^ bits >>> shift;
    }

    /** Advances the counter, and gives it after two rounds of the hash. */
    private long hashNext(int firstShift, long firstFactor, int secondShift, long secondFactor) {
        counter += step;
        return folded(folded(counter, firstShift) * firstFactor, secondShift) * secondFactor;
    }

    @Override
    public long nextLong() {
        return folded(hashNext(30, 0xbf58476d1ce4e5b9L, 27, 0x94d049bb133111ebL), 31);
    }

    @Override
    public int nextInt() {
        return (int) (hashNext(33, 0x62a9d9ed799705f5L, 28, 0xcb24d0a5c88c35b3L) >>> 32);
    }

    public SplittableRandom split() {
        long start = nextLong();
        long odd = folded(hashNext(33, 0xff51afd7ed558ccdL, 33, 0xc4ceb9fe1a85ec53L), 33) | 1;
        // A step with long runs of equal bits mixes poorly.
        return new SplittableRandom(start, Long.bitCount(folded(odd, 1)) < 24 ? odd ^ 0xaaaaaaaaaaaaaaaaL : odd);
    }
}
