package host;

import static host.Answers.assertSame;
import static jtg.api.GPU.bfloat16ToFloat;
import static jtg.api.GPU.floatToBfloat16;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import jtg.api.GpuArrays;
import jtg.api.GpuStream;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;
import org.junit.Test;

/**
 * Replays random series of launches, and makes the same launches one at a time. No launch races with itself, but
 * many would race with a neighbour in one kernel. {@code -Dseeds} says how many, and {@code -DfirstSeed} from where.
 */
public final class RandomFusionTest extends OnEachBackend {
    /** Widths and heights. Equal sizes and the size 1 are special to the fuser. */
    private static final int[][] SHAPES = {{37, 50}, {64, 64}, {300, 7}, {5, 1000}, {96, 1}, {1, 40}, {1, 1}};
    private static final int SLACK = 8;
    /** Each becomes a table in its kernel. */
    private static final float[] PRIMES = {2, 3, 5, 7};
    private static final float[] SQUARES = {1, 4, 9, 16};

    /** What changes between replays. */
    private static final class Knobs {
        float scale = 0.5f;
        int shift;
        int stride = 1;
        int used = 1;
        boolean isMirrored;
    }

    private Random random;
    private String steps;
    private Knobs knobs;
    private int width;
    private int height;
    private List<GpuBuffer<float[]>> buffers;
    private GpuBuffer<int[]> counters;
    private GpuBuffer<short[]> halves;
    private int lastWritten;
    private int launches;

    /** Each back end gets other series. */
    @Test
    public void replaysGiveTheResultsOfSingleLaunches() {
        assumeFalse("the JVM fuses nothing", onJvm());
        int first = Integer.getInteger("firstSeed", 0);
        int count = Integer.getInteger("seeds", 8) * (backend.equals("cpu") ? 4 : 1) / 2;
        int kernels = 0;
        for (int seed = first; seed < first + count; seed++) {
            random = new Random(new Random(31L * seed + ((long) backend.hashCode() << 20)).nextLong());
            steps = "seed " + seed + ":";
            kernels += compareSeries();
        }
        assertTrue(launches + " launches took " + kernels + " kernels", kernels <= launches * 0.9);
    }

    /** Gives the number of kernels. */
    private int compareSeries() {
        int[] shape = SHAPES[choose("shape", SHAPES.length)];
        width = shape[0];
        height = shape[1];
        knobs = new Knobs();
        int room = 2 * (width * height + SLACK);
        buffers = Stream.generate(() -> scope.allocate(float[].class, room)).limit(4).toList();
        counters = scope.allocate(int[].class, 4);
        halves = scope.allocate(short[].class, room);
        lastWritten = 0;
        List<Runnable> series = Stream.generate(this::launch).limit(2 + random.nextInt(5)).toList();
        Runnable work = () -> series.forEach(Runnable::run);
        try (GpuRecording recording = scope.record(work)) {
            int kernels = recording.kernelCount();
            for (int replay = 0; replay < 5; replay++) {
                long data = random.nextLong();
                assertSame(steps + " replay " + replay, resultsOf(work, data), resultsOf(recording::run, data));
                turnKnobs();
            }
            return kernels;
        } finally {
            buffers.forEach(GpuBuffer::close);
            halves.close();
        }
    }

    private Object[] resultsOf(Runnable work, long seed) {
        Random data = new Random(seed);
        for (GpuBuffer<float[]> buffer : buffers) {
            float[] values = new float[buffer.length()];
            for (int i = 0; i < values.length; i++) {
                values[i] = 4 * data.nextFloat() - 2;
            }
            buffer.write(values);
        }
        counters.write(new int[counters.length()]);
        halves.write(new short[halves.length()]);
        work.run();
        List<Object> results = new ArrayList<>(List.of(counters.toArray(), halves.toArray()));
        buffers.forEach(buffer -> results.add(buffer.toArray()));
        return results.toArray();
    }

    private void turnKnobs() {
        knobs.scale = random.nextFloat() + 0.25f;
        knobs.shift = random.nextBoolean() ? 0 : random.nextInt(SLACK);
        knobs.stride = random.nextInt(3);
        knobs.used = random.nextInt(width + 1);
        knobs.isMirrored = random.nextBoolean();
    }

    private int choose(String what, int choices) {
        int choice = random.nextInt(choices);
        steps += " " + what + " " + choice;
        return choice;
    }

    /** A slice is sometimes all of its buffer, under another name. */
    private GpuBuffer<float[]> viewOf(int number) {
        GpuBuffer<float[]> whole = buffers.get(number);
        int first = random.nextInt(12) == 0 ? random.nextInt(3) : -1;
        steps += " buffer " + number + (first < 0 ? "" : " from " + first);
        return first < 0 ? whole : whole.slice(first, whole.length() - first);
    }

    /** It mostly reads what the one before it wrote. */
    private Runnable launch() {
        steps += "\n";
        int read = random.nextInt(4) == 0 ? random.nextInt(buffers.size()) : lastWritten;
        int step = 1 + random.nextInt(3);
        lastWritten = (read + step) % buffers.size();
        GpuBuffer<float[]> x = viewOf(read);
        GpuBuffer<float[]> y = viewOf((read + step % 3 + 1) % buffers.size());
        GpuBuffer<float[]> out = viewOf(lastWritten);
        int all = width * height;
        int length = new int[] {all, all, all, all, all, height, all / 2 + 1, all + 3}[choose("length", 8)];
        launches++;
        return switch (choose("kind", 10)) {
            case 0, 1, 2 -> elementwise(knobs, length, x, y, out);
            case 3 -> scattered(knobs, length, x, out);
            case 4 -> plane(knobs, width, height, x, y, out);
            case 5, 6 -> byRows(knobs, width, height, x, y, out);
            case 7, 8 -> narrow(knobs, width, height, halves, x, out);
            default -> other(length, counters, x, out);
        };
    }

    private Runnable elementwise(Knobs k, int n, GpuBuffer<float[]> x, GpuBuffer<float[]> y, GpuBuffer<float[]> out) {
        return switch (choose("elementwise", 6)) {
            case 0 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = k.scale * x.array()[i] + y.array()[i]);
            case 1 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] -= x.array()[i] * 0.3f);
            case 2 -> () -> GpuStream.range(0, n).forEach(i -> {
                float old = x.array()[i];
                x.array()[i] = out.array()[i];
                out.array()[i] = old;
            });
            case 3 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = x.array()[i] * PRIMES[i & 3]);
            case 4 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = x.array()[i] - SQUARES[i & 3]);
            default -> () -> GpuStream.range(0, n).forEach(i -> {
                if (x.array()[i] > k.scale) {
                    out.array()[i] = x.array()[i] / 3;
                }
            });
        };
    }

    private Runnable scattered(Knobs k, int n, GpuBuffer<float[]> x, GpuBuffer<float[]> out) {
        return switch (choose("scattered", 7)) {
            case 0 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = x.array()[i + k.shift] + 1);
            case 1 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i + k.shift] = x.array()[i] - 1);
            case 2 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = x.array()[i * k.stride] * 0.7f);
            case 3 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] = x.array()[n - 1 - i]);
            case 4 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] += x.array()[k.shift]);
            case 5 -> () -> GpuStream.range(1, n + 1).forEach(i -> out.array()[i] = -x.array()[i]);
            default -> () -> GpuStream.range(0, n)
                    .forEach(i -> out.array()[k.isMirrored ? n - 1 - i : i] = x.array()[i] + 2);
        };
    }

    private Runnable plane(Knobs k, int w, int h, GpuBuffer<float[]> x, GpuBuffer<float[]> y, GpuBuffer<float[]> out) {
        return switch (choose("plane", 6)) {
            case 0 -> () -> GpuStream.forEach(w, h, (c, r) -> out.array()[r * w + c] += x.array()[r * w + c] + r);
            case 1 -> () -> GpuStream.forEach(w, h, (c, r) -> out.array()[c * h + r] = x.array()[r * w + c]);
            case 2 -> () -> GpuStream.forEach(w, h,
                    (c, r) -> out.array()[r * w + c] = y.array()[r * w + c] * x.array()[r]);
            case 3 -> () -> GpuStream.forEach(w, h,
                    (c, r) -> out.array()[r * w + c] = x.array()[r * w + c] - y.array()[c]);
            case 4 -> () -> GpuStream.forEach(w, h, 2,
                    (c, r, z) -> out.array()[(z * h + r) * w + c] = x.array()[r * w + c] + z);
            default -> () -> GpuStream.forEach(w, h, (c, r) -> {
                float sum = 0;
                for (int i = 0; i < Math.min(w, h); i++) {
                    sum += x.array()[r * w + i] * y.array()[i * w + c];
                }
                out.array()[r * w + c] = sum * k.scale;
            });
        };
    }

    private Runnable byRows(Knobs k, int w, int h, GpuBuffer<float[]> x, GpuBuffer<float[]> y, GpuBuffer<float[]> out) {
        return switch (choose("rows", 5)) {
            case 0 -> () -> GpuStream.range(0, h).forEach(r -> {
                float sum = 0;
                for (int c = 0; c < k.used; c++) {
                    sum += x.array()[r * w + c];
                }
                out.array()[r] = sum;
            });
            case 1 -> () -> GpuStream.range(0, h).forEach(r -> {
                for (int c = 0; c < w; c++) {
                    out.array()[r * w + c + k.shift] *= x.array()[r];
                }
            });
            case 2 -> () -> GpuStream.range(0, h).forEach(r -> softmax(x.array(), out.array(), r * w, w));
            case 3 -> () -> GpuStream.range(0, h).forEach(r -> {
                float sum = 0;
                for (int c = 0; c < w; c++) {
                    sum += x.array()[r * w + c] * y.array()[c];
                }
                out.array()[r] = Math.max(sum, k.scale);
            });
            default -> () -> GpuStream.range(0, w).forEach(c -> {
                float sum = 0;
                for (int r = 0; r < h; r++) {
                    sum += x.array()[r * w + c];
                    out.array()[r * w + c] = sum;
                }
            });
        };
    }

    private static void softmax(float[] in, float[] out, int first, int length) {
        float largest = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < length; i++) {
            largest = Math.max(largest, in[first + i]);
        }
        float sum = 0;
        for (int i = 0; i < length; i++) {
            sum += 1 / (1 + largest - in[first + i]);
        }
        for (int i = 0; i < length; i++) {
            out[first + i] = 1 / (1 + largest - in[first + i]) / sum;
        }
    }

    /** Neighbouring work-items share a word of these. */
    private Runnable narrow(Knobs k, int w, int h, GpuBuffer<short[]> s, GpuBuffer<float[]> x, GpuBuffer<float[]> out) {
        return switch (choose("narrow", 4)) {
            case 0, 1 -> () -> GpuStream.range(0, w * h).forEach(i -> s.array()[i] = floatToBfloat16(x.array()[i]));
            case 2 -> () -> GpuStream.range(0, w * h).forEach(i -> out.array()[i] += bfloat16ToFloat(s.array()[i]));
            default -> () -> GpuStream.range(0, h).forEach(r -> {
                float sum = 0;
                for (int c = 0; c < w; c++) {
                    sum += bfloat16ToFloat(s.array()[r * w + c + k.shift]) * x.array()[c];
                }
                out.array()[r] = sum;
            });
        };
    }

    private Runnable other(int n, GpuBuffer<int[]> bins, GpuBuffer<float[]> x, GpuBuffer<float[]> out) {
        int choice = choose("other", 6);
        // Copies and empty grids are no kernels.
        launches -= choice < 4 ? 0 : 1;
        return switch (choice) {
            case 0 -> () -> GpuStream.range(0, n).forEach(i -> bins.array()[x.array()[i] > 0 ? 1 : 0]++);
            case 1 -> () -> GpuStream.range(0, n).forEach(i -> out.array()[i] += bins.array()[i & 3]);
            case 2 -> () -> GpuArrays.fill(out, 1.5f);
            case 3 -> () -> GpuArrays.setAll(out.slice(0, n), i -> x.array()[i] + i % 3);
            case 4 -> () -> out.slice(0, n).copyFrom(x.slice(0, n));
            default -> () -> GpuStream.forEach(n, 0, (c, r) -> out.array()[c] = 9);
        };
    }
}
