package jtg.spark.batch;

import java.util.Arrays;

/**
 * Whether a function is faster on the device or on the JVM. Some batches are trials, which time both. They get ever
 * rarer, and never end, since the JIT and the data change the answer. An executor's tasks share one of these.
 */
public final class Trials {
    /** What to do with a batch. */
    public enum Choice { DEVICE, JVM, TRIAL }

    /** The least of so many times counts, since a pause only ever adds to one. */
    private static final int KEPT = 3;

    private final double[] onDevice = unknown();
    private final double[] onJvm = unknown();
    private long batches;
    /** The first batch pays for compiling. */
    private long nextTrial = 1;
    private int trials;
    private boolean prefersJvm;

    private static double[] unknown() {
        double[] times = new double[KEPT];
        Arrays.fill(times, Double.POSITIVE_INFINITY);
        return times;
    }

    public synchronized Choice next() {
        if (batches++ < nextTrial) {
            return prefersJvm ? Choice.JVM : Choice.DEVICE;
        }
        // While the JVM leads, a trial runs code that the JIT has rarely seen, and so takes milliseconds.
        nextTrial = prefersJvm ? 16 * batches : batches + batches / 2;
        return Choice.TRIAL;
    }

    /** Takes the nanoseconds for each row, and tells whether the answer has changed. */
    public synchronized boolean record(double device, double jvm) {
        onDevice[trials % KEPT] = device;
        onJvm[trials % KEPT] = jvm;
        boolean before = prefersJvm;
        prefersJvm = ++trials >= KEPT && bestOf(onJvm) < bestOf(onDevice);
        if (device < jvm) {
            // If a pause misled it, or the data has changed, that should not last.
            nextTrial = Math.min(nextTrial, batches + batches / 2);
        }
        return prefersJvm != before;
    }

    /** The same for a trial whose batch the device could not run. It leaves the JVM's times as they are. */
    public synchronized boolean recordFailure() {
        return record(Double.POSITIVE_INFINITY, Math.min(onJvm[trials % KEPT], Double.MAX_VALUE));
    }

    public synchronized boolean hasDeviceWon() {
        return trials >= KEPT && !prefersJvm;
    }

    private static double bestOf(double[] times) {
        return Arrays.stream(times).min().orElseThrow();
    }

    /** A clause for the log. */
    @Override
    public synchronized String toString() {
        return (prefersJvm ? "goes to the JVM" : "goes back to the device") + ": a row takes "
                + Math.round(bestOf(onJvm)) + " ns on the JVM, and " + Math.round(bestOf(onDevice)) + " ns in a batch";
    }
}
