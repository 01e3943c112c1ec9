package streams;

import java.util.Arrays;
import java.util.Objects;

/** Wall-clock times. */
final class Timing {
    private static final int SAMPLES = 11;

    private Timing() {}

    /** The median in microseconds, after a third of a second of warming up. {@code before} is not timed. */
    static double micros(Runnable before, Runnable work) {
        long warm = System.nanoTime() + 333_000_000;
        for (int run = 0; run < 3 || System.nanoTime() < warm; run++) {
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
