package streams;

import java.util.Arrays;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuScope;
import jtg.api.GpuStream;
import jtg.runtime.GpuBuffer;

/** Streams on buffers. bench/streams/Cub.cu times the same work on the same numbers with CUB. */
final class OnBuffers {
    private OnBuffers() {}

    private static int hash(int i) {
        i = (i ^ i >>> 16) * 0x45d9f3b;
        i = (i ^ i >>> 16) * 0x45d9f3b;
        return i ^ i >>> 16;
    }

    private static void row(String what, int count, Runnable before, Runnable work) {
        System.out.printf("| %s | %d | %.0f |%n", what, count, Timing.micros(before, work));
    }

    static void measure(GpuScope scope, int count) {
        GpuBuffer<int[]> x = GpuStream.range(0, count).map(OnBuffers::hash).toBuffer();
        GpuBuffer<int[]> y = scope.allocate(int[].class, count);
        Runnable refill = () -> {
            y.copyFrom(x);
            scope.finish();
        };
        System.out.println("| Work | Ints | jtg, us |\n|-|-:|-:|");
        row("copy", count, () -> {}, refill);
        row("sum", count, () -> {}, () -> GpuStream.ofInts(x).sum());
        int sum = IntStream.range(0, count).parallel().map(OnBuffers::hash).sum();
        Timing.check("the sum", sum, GpuStream.ofInts(x).sum());
        row("reduce", count, () -> {}, () -> GpuStream.ofInts(x).reduce(0, Integer::sum));
        row("sum as doubles", count, () -> {}, () -> GpuStream.ofInts(x).asDoubleStream().sum());

        row("scan", count, refill, () -> GpuArrays.parallelPrefix(y, Integer::sum));
        Timing.check("the scan", true, GpuStream.range(0, count)
                .allMatch(i -> y.array()[i] == x.array()[i] + (i == 0 ? 0 : y.array()[i - 1])));

        row("filter", count, () -> {}, () -> GpuStream.ofInts(x).filter(v -> v > 0).toBuffer(y));
        row("filter into a new buffer", count, () -> {},
                () -> GpuStream.ofInts(x).filter(v -> v > 0).toBuffer().close());
        try (GpuBuffer<int[]> kept = GpuStream.ofInts(x).filter(v -> v > 0).toBuffer(y)) {
            int[] expected = IntStream.range(0, count).parallel().map(OnBuffers::hash).filter(v -> v > 0).toArray();
            Timing.check("the filter", expected, kept.toArray());
        }

        GpuBuffer<int[]> keys = y.slice(0, count / 4);
        row("sort", keys.length(), refill, () -> GpuArrays.sort(keys));
        int[] sorted = x.slice(0, keys.length()).toArray();
        Arrays.parallelSort(sorted);
        Timing.check("the sort", sorted, keys.toArray());
        System.out.println();
    }
}
