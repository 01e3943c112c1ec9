package host;

import static host.Answers.assertSame;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jtg.api.GpuDoubleStream;
import jtg.api.GpuIntStream;
import jtg.api.GpuLongStream;
import jtg.api.GpuStream;
import org.junit.Test;

/** Builds the same random pipeline with {@code java.util.stream} and with jtg. {@code -Dseeds} says how many. */
public final class RandomPipelineTest extends OnEachBackend {
    private static final int[] LENGTHS = {0, 1, 7, 1000, 5000, 70_000};

    private Random random;
    private String steps;

    /** Each back end gets other pipelines. */
    @Test
    public void pipelinesGiveTheJdksAnswers() {
        int count = Integer.getInteger("seeds", 8) * (backend.equals("cpu") || onJvm() ? 4 : 1);
        for (int seed = 0; seed < count; seed++) {
            random = new Random(31L * seed + ((long) backend.hashCode() << 20));
            int length = LENGTHS[random.nextInt(LENGTHS.length)];
            steps = "seed " + seed + ", " + length + " elements:";
            int[] ints = random.ints(length, -1000, 1000).toArray();
            long[] longs = random.longs(length).toArray();
            double[] doubles = random.ints(length, -1000, 1000).mapToDouble(v -> v / 8.0).toArray();
            int stages = random.nextInt(5);
            switch (choose("source", 4)) {
                case 0 -> ints(IntStream.range(-5, length - 5), GpuStream.range(-5, length - 5), stages);
                case 1 -> ints(IntStream.of(ints), GpuStream.of(ints), stages);
                case 2 -> longs(LongStream.of(longs), GpuStream.of(longs), stages);
                default -> doubles(DoubleStream.of(doubles), GpuStream.of(doubles), stages);
            }
        }
    }

    private int choose(String what, int choices) {
        int choice = random.nextInt(choices);
        steps += " " + what + " " + choice;
        return choice;
    }

    private IntUnaryOperator function() {
        int k = 1 + random.nextInt(50);
        int[] table = random.ints(16, -99, 99).toArray();
        return switch (choose("function", 6)) {
            case 0 -> v -> v * k + 3;
            case 1 -> v -> v / k - Math.floorMod(v, k);
            case 2 -> v -> table[v & 15] ^ v >> k;
            case 3 -> Integer::bitCount;
            case 4 -> function().andThen(function());
            default -> v -> {
                int iterations = 0;
                for (int n = v & 255; n > k; n = n % 2 == 0 ? n / 2 : n - 3) {
                    iterations++;
                }
                return iterations;
            };
        };
    }

    private IntPredicate predicate() {
        IntUnaryOperator function = function();
        int modulus = 1 + random.nextInt(9);
        IntPredicate divides = v -> function.applyAsInt(v) % modulus == 0;
        return choose("predicate", 3) == 0 ? divides.negate().or(v -> v > 900) : divides;
    }

    private void expect(Object java, Object jtg) {
        assertSame(steps, java, jtg);
    }

    private void ints(IntStream java, GpuIntStream jtg, int stages) {
        IntUnaryOperator f = function();
        IntPredicate test = predicate();
        int count = random.nextInt(900);
        if (stages > 0) {
            switch (choose("int stage", 8)) {
                case 0, 1 -> ints(java.map(f), jtg.map(f), stages - 1);
                case 2, 3 -> ints(java.filter(test), jtg.filter(test), stages - 1);
                case 4 -> ints(java.sorted(), jtg.sorted(), stages - 1);
                case 5 -> ints(java.skip(count / 9).limit(count), jtg.skip(count / 9).limit(count), stages - 1);
                case 6 -> longs(java.mapToLong(v -> (long) v << count), jtg.mapToLong(v -> (long) v << count),
                        stages - 1);
                default -> doubles(java.asDoubleStream(), jtg.asDoubleStream(), stages - 1);
            }
            return;
        }
        IntBinaryOperator lastOdd = (a, b) -> (b & 1) != 0 ? b : a;
        switch (choose("int result", 9)) {
            case 0 -> expect(java.toArray(), jtg.toArray());
            case 1 -> expect(java.sum(), jtg.sum());
            case 2 -> expect(java.min(), jtg.min());
            case 3 -> expect(java.count(), jtg.count());
            case 4 -> expect(java.summaryStatistics().toString(), jtg.summaryStatistics().toString());
            case 5 -> expect(java.reduce(0, lastOdd), jtg.reduce(0, lastOdd));
            case 6 -> expect(java.allMatch(test), jtg.allMatch(test));
            case 7 -> expect(java.findFirst(), jtg.findFirst());
            default -> {
                int[][] bins = new int[2][8];
                java.forEach(v -> bins[0][v & 7]++);
                int[] counted = bins[1];
                jtg.forEach(v -> counted[v & 7]++);
                expect(bins[0], counted);
            }
        }
    }

    private void longs(LongStream java, GpuLongStream jtg, int stages) {
        long k = random.nextLong() | 1;
        IntPredicate test = predicate();
        LongPredicate wide = v -> test.test((int) (v >> 7));
        if (stages > 0) {
            switch (choose("long stage", 5)) {
                case 0 -> longs(java.map(v -> v * k >>> 3), jtg.map(v -> v * k >>> 3), stages - 1);
                case 1 -> longs(java.filter(wide), jtg.filter(wide), stages - 1);
                case 2 -> longs(java.sorted(), jtg.sorted(), stages - 1);
                case 3 -> ints(java.mapToInt(Long::hashCode), jtg.mapToInt(Long::hashCode), stages - 1);
                default -> doubles(java.mapToDouble(v -> v % 999), jtg.mapToDouble(v -> v % 999), stages - 1);
            }
            return;
        }
        switch (choose("long result", 7)) {
            case 0 -> expect(java.toArray(), jtg.toArray());
            case 1 -> expect(java.sum(), jtg.sum());
            case 2 -> expect(java.max(), jtg.max());
            case 3 -> expect(java.average(), jtg.average());
            case 4 -> expect(java.reduce(PrimitivesTest::compose), jtg.reduce(PrimitivesTest::compose));
            case 5 -> expect(java.anyMatch(wide), jtg.anyMatch(wide));
            default -> expect(java.findFirst(), jtg.findFirst());
        }
    }

    /** The numbers stay small multiples of an eighth, so their sum is exact in any order. */
    private void doubles(DoubleStream java, GpuDoubleStream jtg, int stages) {
        double k = random.nextInt(99);
        if (stages > 0) {
            DoubleUnaryOperator f = v -> Math.rint(Math.sqrt(Math.abs(v)) * k) / 8 - k;
            switch (choose("double stage", 5)) {
                case 0 -> doubles(java.map(f), jtg.map(f), stages - 1);
                case 1 -> doubles(java.filter(v -> v < k), jtg.filter(v -> v < k), stages - 1);
                case 2 -> doubles(java.sorted(), jtg.sorted(), stages - 1);
                case 3 -> ints(java.mapToInt(v -> (int) v), jtg.mapToInt(v -> (int) v), stages - 1);
                default -> longs(java.mapToLong(Math::round), jtg.mapToLong(Math::round), stages - 1);
            }
            return;
        }
        switch (choose("double result", 6)) {
            case 0 -> expect(java.toArray(), jtg.toArray());
            case 1 -> expect(java.sum(), jtg.sum());
            case 2 -> expect(java.average(), jtg.average());
            case 3 -> expect(java.summaryStatistics().toString(), jtg.summaryStatistics().toString());
            case 4 -> expect(java.reduce((a, b) -> b), jtg.reduce((a, b) -> b));
            default -> expect(java.noneMatch(v -> v == k), jtg.noneMatch(v -> v == k));
        }
    }
}
