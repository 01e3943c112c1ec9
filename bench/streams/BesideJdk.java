package streams;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuStream;

/** Streams on Java arrays, beside the JDK's parallel forms. */
final class BesideJdk {
    private BesideJdk() {}

    private static void row(String what, Runnable before, Supplier<Object> java, Supplier<Object> jtg) {
        before.run();
        Object expected = java.get();
        expected = expected instanceof int[] array ? array.clone() : expected;
        before.run();
        Timing.check(what, expected, jtg.get());
        double theirs = Timing.micros(before, java::get);
        double ours = Timing.micros(before, jtg::get);
        System.out.printf("| %s | %.2f | %.2f | %.1f |%n", what, theirs / 1e3, ours / 1e3, theirs / ours);
    }

    static void measure(int count) {
        int[] x = new Random(1).ints(count).toArray();
        double[] whole = IntStream.of(x).mapToDouble(v -> v >> 12).toArray();
        int[] y = new int[count];
        Runnable nothing = () -> {};
        Runnable refill = () -> System.arraycopy(x, 0, y, 0, count);
        System.out.printf("| %d elements | JDK, ms | jtg, ms | Speed-up |%n|-|-:|-:|-:|%n", count);
        row("`forEach`", nothing, () -> {
            IntStream.range(0, count).parallel().forEach(i -> y[i] = 3 * x[i] + 1);
            return y;
        }, () -> {
            GpuStream.range(0, count).forEach(i -> y[i] = 3 * x[i] + 1);
            return y;
        });
        row("`sum` of ints", nothing, () -> IntStream.of(x).parallel().sum(), () -> GpuStream.of(x).sum());
        row("`sum` of doubles", nothing, () -> DoubleStream.of(whole).parallel().sum(),
                () -> GpuStream.of(whole).sum());
        row("`max`", nothing, () -> IntStream.of(x).parallel().max(), () -> GpuStream.of(x).max());
        row("`reduce`", nothing, () -> IntStream.of(x).parallel().reduce(0, (a, b) -> a ^ b),
                () -> GpuStream.of(x).reduce(0, (a, b) -> a ^ b));
        row("`filter`, `mapToLong`, `sum`", nothing,
                () -> IntStream.of(x).parallel().filter(v -> v > 0).mapToLong(v -> (long) v * v).sum(),
                () -> GpuStream.of(x).filter(v -> v > 0).mapToLong(v -> (long) v * v).sum());
        row("`filter`, `toArray`", nothing, () -> IntStream.of(x).parallel().filter(v -> v > 0).toArray(),
                () -> GpuStream.of(x).filter(v -> v > 0).toArray());
        row("`parallelPrefix`", refill, () -> {
            Arrays.parallelPrefix(y, Integer::sum);
            return y;
        }, () -> {
            GpuArrays.parallelPrefix(y, Integer::sum);
            return y;
        });
        row("`sort`", refill, () -> {
            Arrays.parallelSort(y);
            return y;
        }, () -> {
            GpuArrays.sort(y);
            return y;
        });
        System.out.println();
    }
}
