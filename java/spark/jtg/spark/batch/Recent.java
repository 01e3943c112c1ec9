package jtg.spark.batch;

import java.util.Arrays;

/** The last few times of something. The least counts, since a pause only ever adds to one. */
final class Recent {
    private final double[] times = new double[3];
    private long count;

    void add(double time) {
        times[(int) (count++ % times.length)] = time;
    }

    boolean isFull() {
        return count >= times.length;
    }

    double least() {
        return Arrays.stream(times).limit(count).min().orElse(Double.POSITIVE_INFINITY);
    }
}
