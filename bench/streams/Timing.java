package streams;

import java.util.Arrays;
import java.util.Objects;

/** Wall-clock times. */
final class Timing {
    private static final int SAMPLES = 11;

    private Timing() {}

    /** The median in microseconds, after a second of warming up. {@code before} is not timed. */
    static double micros(Runnable before, Runnable work) {
        work.run(); // It may compile.
        long warm = System.nanoTime() + 1_000_000_000;
        while (System.nanoTime() < warm) {
            before.run();
            work.run();
        }
        double[] samples = new double[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++) {
            before.run();
            samples[sample] = once(work);
        }
        Arrays.sort(samples);
        return samples[SAMPLES / 2];
    }

    static double micros(Runnable work) {
        return micros(() -> {}, work);
    }

    static double once(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e3;
    }

    static void check(String what, Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionError(what + " is not Java's answer");
        }
    }
}
