package host;

import static host.Answers.assertFault;
import static host.Answers.assertSame;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import host.generated.Kernels_saxpy_GpuLauncher;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuStream;
import jtg.api.IntBiConsumer;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUBfloat16;
import jtg.api.annotations.GPUFloat16;
import jtg.api.types.floats.Float2;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;

/** {@code scope.record(work)}: what a replay reads again, what is refused, and that fusion changes nothing. */
public final class RecordingTest extends OnEachBackend {
    /** More than one group, and no whole number of vectors. */
    private static final int N = 1003;

    /** Other classes could write to it. */
    static final int[] TABLE = {1, 2};

    private static int bonus;
    private static GpuBuffer<int[]> target;

    private static final class Numbers {
        boolean z;
        byte b;
        short s;
        char c;
        int i;
        long l;
        float f;
        double d;
        final Float2 pair = new Float2();
    }

    private static final class Window {
        int offset;
        int stride = 1;
        int length = 1;
        int divisor = 1;
    }

    private static final class Parts {
        GpuBuffer<int[]> out;
        IntUnaryOperator function = v -> v + 1;
        Mode mode = Mode.PLAIN;
    }

    private enum Mode {
        PLAIN, DOUBLE;

        int extra;
        GpuBuffer<int[]> out;
    }

    /** Its kernel is compiled when it is first called. */
    static final class Adder {
        int amount;

        @jtg.api.annotations.GPU
        void apply(int factor, IntUnaryOperator function, int[] data) {
            int i = jtg.api.GPU.get_global_id(0);
            data[i] = factor * function.applyAsInt(data[i]) + amount;
        }
    }

    private GpuBuffer<int[]> ints(int length) {
        return scope.allocate(int[].class, length);
    }

    private static int[] each(int length, IntUnaryOperator value) {
        return IntStream.range(0, length).map(value).toArray();
    }

    private static void increment(GpuBuffer<int[]> data) {
        GpuStream.range(0, data.length()).forEach(i -> data.array()[i]++);
    }

    /** The JVM fuses nothing. */
    private void assertKernels(int launches, int onDevice, GpuRecording recording) {
        assertEquals(onJvm() ? launches : onDevice, recording.kernelCount());
    }

    @Test
    public void theWorkRunsOnlyInReplaysAndInItsOrder() {
        GpuBuffer<int[]> a = ints(N);
        GpuBuffer<int[]> b = ints(N);
        GpuBuffer<int[]> sum = ints(N);
        GpuRecording recording = scope.record(() -> {
            GpuArrays.fill(a, 5);
            increment(a);
            b.copyFrom(a);
            GpuArrays.setAll(a, i -> i * b.array()[i]);
            GpuStream.range(0, N).forEach(i -> sum.array()[i] += a.array()[i]);
        });
        assertArrayEquals(new int[N], a.toArray());
        assertKernels(4, 2, recording);
        recording.submit();
        recording.run();
        assertArrayEquals(each(N, i -> 12 * i), sum.toArray());
    }

    @Test
    public void emptyWorkIsNoKernel() {
        GpuBuffer<int[]> data = ints(1);
        GpuRecording recording = scope.record(() -> {
            GpuStream.range(3, 3).forEach(i -> data.array()[0] = 1);
            GpuStream.forEach(4, -1, (x, y) -> data.array()[0] = 2);
            GpuStream.forEach(4, 4, 0, (x, y, z) -> data.array()[0] = 3);
            data.slice(0, 0).copyFrom(ints(0));
        });
        recording.run();
        assertEquals(List.of(0, 0), List.of(recording.kernelCount(), data.toArray()[0]));
    }

    @Test
    public void aStreamKeepsItsStages() {
        GpuBuffer<int[]> keys = scope.upload(new int[] {9, 1, 2, 3, 4, 1, 9});
        GpuBuffer<int[]> bins = ints(3);
        GpuRecording recording = scope.record(() -> GpuStream.ofInts(keys).skip(1).limit(5).filter(v -> v != 2)
                .map(v -> v % 3).forEach(v -> bins.array()[v]++));
        recording.run();
        keys.write(new int[] {0, 5, 5, 2, 2, 2, 0});
        recording.run();
        assertArrayEquals(new int[] {1, 3, 2}, bins.toArray());
    }

    @Test
    public void boxesOfAnyShapeAreCoveredOnce() {
        for (int[] box : new int[][] {{5, 3, 4}, {1, 1, 7}, {6, 1, 1}, {1, 9, 1}}) {
            int width = box[0];
            int height = box[1];
            GpuBuffer<int[]> out = ints(width * height * box[2]);
            Runnable work = () -> GpuStream.forEach(width, height, box[2],
                    (x, y, z) -> out.array()[(z * height + y) * width + x] += 1 + x + 10 * y + 100 * z);
            work.run();
            scope.record(work).run();
            assertArrayEquals(
                    each(out.length(), i -> 2 * (1 + i % width + i / width % height * 10 + i / width / height * 100)),
                    out.toArray());
        }
    }

    @Test
    public void fastMathStaysOutOfItsNeighbours() {
        // Rounding the product loses the 2^-24 that a fused multiply-add keeps.
        float near = 1 + 0x1p-12f;
        GpuBuffer<float[]> x = scope.upload(new float[] {near, near});
        GpuBuffer<float[]> exact = scope.allocate(float[].class, 2);
        GpuBuffer<float[]> fast = scope.allocate(float[].class, 2);
        GpuRecording recording = scope.record(() -> {
            GpuStream.range(0, 2).forEach(GpuStream.fastMath(i -> fast.array()[i] = x.array()[i] + i));
            GpuStream.range(0, 2).forEach(i -> exact.array()[i] = x.array()[i] * x.array()[i] - 1);
            GpuStream.forEach(2, 1, GpuStream.fastMath((i, row) -> fast.array()[i] *= 2));
            GpuStream.forEach(2, 1, 1, GpuStream.fastMath((i, row, layer) -> fast.array()[i] += 1));
        });
        recording.run();
        assertSame("exact", new float[] {0x1p-11f, 0x1p-11f}, exact.toArray());
        assertSame("fast", new float[] {2 * near + 1, 2 * near + 3}, fast.toArray());
        assertKernels(4, 3, recording);
        assertThrows(NullPointerException.class, () -> GpuStream.fastMath((IntBiConsumer) null));
    }

    @Test
    public void aReplayReadsEachKindOfNumberAgain() {
        Numbers n = new Numbers();
        GpuBuffer<long[]> out = scope.allocate(long[].class, 11);
        bonus = 0;
        Mode.PLAIN.extra = 0;
        GpuRecording recording = scope.record(() -> GpuArrays.setAll(out, i -> new long[] {
            n.z ? 1 : 0, n.b, n.s, n.c, n.i, n.l, Float.floatToRawIntBits(n.f), Double.doubleToRawLongBits(n.d),
            (int) n.pair.y, bonus, Mode.PLAIN.extra}[i]));
        recording.run();
        assertArrayEquals(new long[11], out.toArray());
        n.z = true;
        n.b = -2;
        n.s = -3;
        n.c = 0xFFFC;
        n.i = -5;
        n.l = 1L << 40;
        n.f = -0f;
        n.d = -0.0;
        n.pair.y = 6;
        bonus = 7;
        Mode.PLAIN.extra = 8;
        recording.run();
        assertArrayEquals(new long[] {1, -2, -3, 0xFFFC, -5, 1L << 40, Integer.MIN_VALUE, Long.MIN_VALUE, 6, 7, 8},
                out.toArray());
    }

    @Test
    public void queuedReplaysEachKeepTheirOwnNumbers() {
        Window first = new Window();
        Window second = new Window();
        GpuBuffer<int[]> data = ints(N);
        GpuRecording recording = scope.record(() -> {
            for (Window each : List.of(first, second, first)) {
                GpuStream.range(0, N).forEach(i -> data.array()[i] = 3 * data.array()[i] + each.offset);
            }
        });
        int expected = 0;
        for (int iteration = 0; iteration < 40; iteration++) {
            first.offset = iteration;
            second.offset = iteration / 3;
            recording.submit();
            expected = 27 * expected + 10 * iteration + 3 * (iteration / 3);
        }
        int all = expected;
        assertArrayEquals(each(N, i -> all), data.toArray());
        assertKernels(3, 1, recording);
    }

    @Test
    public void aKernelOnLiveObjectsIsRecorded() {
        Adder adder = new Adder();
        Window window = new Window();
        GpuBuffer<int[]> data = scope.upload(new int[] {1, 2});
        IntUnaryOperator function = v -> v + window.offset;
        GpuRecording recording = scope.record(JavaToGpu.prepare(Adder.class, "apply", adder, 1, function, data));
        adder.amount = 100;
        window.offset = 10;
        recording.set("factor", 2);
        recording.run();
        assertArrayEquals(new int[] {122, 124}, data.toArray());
    }

    @jtg.api.annotations.GPU
    static void repeat(int count, int unused, IntUnaryOperator function, int[] out) {
        int[] own = new int[count];
        Arrays.fill(own, 2);
        out[0] = function.applyAsInt(own[out[0]] * own.length);
    }

    @Test
    public void aDeviceRefusesToSetTheSizeOfAPrivateArray() {
        assumeFalse("the JVM compiles for no size", onJvm());
        GpuBuffer<int[]> out = ints(1);
        IntUnaryOperator function = v -> -v;
        GpuRecording recording = scope.record(JavaToGpu.prepare(RecordingTest.class, "repeat", 3, 0, function, out));
        recording.set("unused", 5);
        assertRefused("recording-outdated", () -> recording.set("count", 5));
        recording.run();
        assertEquals(-6, out.toArray()[0]);
    }

    @Test
    public void setReachesEachKernelWithThatParameter() {
        GpuBuffer<float[]> x = scope.upload(new float[] {1, 2});
        GpuBuffer<float[]> y = scope.allocate(float[].class, 2);
        GpuPreparedLauncher launcher = Kernels_saxpy_GpuLauncher.prepare(1f, x, y);
        GpuRecording recording = scope.record(() -> {
            launcher.submit();
            Kernels_saxpy_GpuLauncher.invoke(2f, x, y);
        });
        recording.submit();
        recording.set("a", 10f);
        recording.submit();
        launcher.run();
        assertSame("y", new float[] {24, 48}, y.toArray());
        assertKernels(2, 1, recording);

        for (Object wrong : new Object[] {1, 1.0, true, "1", new float[1]}) {
            assertRefused("argument-type-mismatch", () -> recording.set("a", wrong));
        }
        assertRefused("argument-null", () -> recording.set("a", null));
        for (String name : List.of("b", "x", "")) {
            assertRefused("parameter-not-found", () -> recording.set(name, 1f));
        }
        recording.run();
        assertSame("y", new float[] {44, 88}, y.toArray());
        recording.close();
        assertRefused("recording-closed", () -> recording.set("a", 1f));
        assertRefused("recording-closed", recording::kernelCount);
    }

    @jtg.api.annotations.GPU
    static void add(int first, int offset, int amount, int[] data) {
        data[jtg.api.GPU.get_global_id(0)] += first + offset + amount;
    }

    /** A range has a parameter 'first' on a device. */
    @Test
    public void setLeavesFieldsCapturedVariablesAndRangesAlone() {
        Window window = new Window();
        GpuBuffer<int[]> out = ints(2);
        int amount = out.length() + 4;
        Runnable work = () -> GpuStream.range(0, 1).forEach(i -> out.array()[i] = window.offset + amount);
        GpuRecording alone = scope.record(work);
        GpuRecording both = scope.record(() -> {
            work.run();
            JavaToGpu.prepare(RecordingTest.class, "add", 0, 0, 0, out).submit();
        });
        for (String name : List.of("first", "offset", "amount")) {
            assertRefused("parameter-not-found", () -> alone.set(name, 1));
            both.set(name, 1);
        }
        both.run();
        assertArrayEquals(new int[] {9, 3}, out.toArray());
    }

    @jtg.api.annotations.GPU
    static void widen(@GPUFloat16 short half, @GPUBfloat16 short brain, float[] out) {
        out[0] = jtg.api.GPU.float16ToFloat(half) + jtg.api.GPU.bfloat16ToFloat(brain);
    }

    @Test
    public void setTakesHalvesAsTheirBits() {
        GpuBuffer<float[]> out = scope.allocate(float[].class, 1);
        GpuRecording recording =
                scope.record(JavaToGpu.prepare(RecordingTest.class, "widen", (short) 0, (short) 0, out));
        recording.set("half", (short) 0xBE00);
        recording.set("brain", (short) 0x4120);
        recording.run();
        assertSame("-1.5 + 10", new float[] {8.5f}, out.toArray());
    }

    @Test
    public void oneKernelMayWriteWhatIsConstantToItsNeighbour() {
        GpuBuffer<float[]> x = scope.upload(new float[] {1, 2});
        GpuBuffer<float[]> y = scope.allocate(float[].class, 2);
        GpuPreparedLauncher there = Kernels_saxpy_GpuLauncher.prepare(2f, x, y);
        GpuRecording recording = scope.record(there, Kernels_saxpy_GpuLauncher.prepare(3f, y, x), there);
        recording.run();
        assertSame("x and y", new float[][] {{7, 14}, {16, 32}}, new float[][] {x.toArray(), y.toArray()});
        assertKernels(3, 1, recording);
    }

    @Test
    public void launchesOfDifferentLengthsEachKeepTheirOwn() {
        GpuBuffer<int[]> data = ints(N);
        GpuRecording recording = scope.record(() -> {
            for (int length : new int[] {100, N - 2, 1}) {
                GpuStream.range(0, length).forEach(i -> data.array()[i] = 2 * data.array()[i] + 1);
            }
        });
        recording.run();
        assertArrayEquals(each(N, i -> i < 1 ? 7 : i < 100 ? 3 : i < N - 2 ? 1 : 0), data.toArray());
        assertKernels(3, 1, recording);
    }

    @Test
    public void aDeviceRefusesToReplayWithOtherObjects() {
        assumeFalse("the JVM runs the lambdas themselves", onJvm());
        Parts parts = new Parts();
        GpuBuffer<int[]> out = ints(1);
        parts.out = target = Mode.DOUBLE.out = out;
        IntUnaryOperator function = parts.function;
        GpuRecording recording = scope.record(() -> GpuStream.range(0, 1).forEach(i -> {
            parts.out.array()[i] += parts.function.applyAsInt(parts.mode.ordinal());
            target.array()[i] += 10;
            Mode.DOUBLE.out.array()[i] += 100;
        }));
        List<Runnable> changes = List.of(() -> parts.out = ints(1), () -> parts.out = null,
                () -> parts.function = v -> v, () -> parts.mode = Mode.DOUBLE, () -> target = ints(1),
                () -> Mode.DOUBLE.out = ints(1));
        for (Runnable change : changes) {
            change.run();
            assertRefused("recording-outdated", recording::run);
            parts.out = target = Mode.DOUBLE.out = out;
            parts.function = function;
            parts.mode = Mode.PLAIN;
            recording.run();
        }
        assertEquals(111 * changes.size(), out.toArray()[0]);
    }

    @Test
    public void aDeviceRefusesToReplayWithAnotherSizeOfPrivateArray() {
        assumeFalse("the JVM runs the lambdas themselves", onJvm());
        Window window = new Window();
        GpuBuffer<int[]> out = ints(1);
        GpuRecording recording = scope.record(() -> GpuArrays.setAll(out, i -> {
            int[] own = new int[window.length];
            Arrays.fill(own, 2);
            return own[i] * own.length + window.offset;
        }));
        window.offset = 10;
        recording.run();
        window.length = 3;
        assertRefused("recording-outdated", recording::run);
        assertEquals(12, out.toArray()[0]);
    }

    /** A refusal leaves nothing behind: not the launch before it, and not a scope that still records. */
    private void assertNotRecorded(String blocker, Runnable work) {
        GpuBuffer<int[]> data = ints(1);
        assertRefused(blocker, () -> scope.record(() -> {
            increment(data);
            work.run();
        }));
        increment(data);
        assertEquals(1, data.toArray()[0]);
    }

    @Test
    public void whatWaitsOrUsesTheHostIsRefused() {
        GpuBuffer<int[]> data = scope.upload(new int[] {3, 1, 2});
        GpuBuffer<float[]> floats = scope.allocate(float[].class, 1);
        GpuRecording other = scope.record(() -> increment(data));
        GpuPreparedLauncher launcher = Kernels_saxpy_GpuLauncher.prepare(1f, floats, floats);
        for (Runnable work : List.<Runnable>of(data::toArray, () -> data.write(new int[3]), scope::finish, scope::mark,
                scope::close, () -> scope.time(() -> {}), () -> scope.record(() -> {}), other::submit, other::run,
                () -> launcher.invokeAsync(1f, floats, floats), () -> GpuStream.ofInts(data).sum(),
                () -> GpuStream.ofInts(data).toArray(), () -> GpuArrays.sort(data),
                () -> GpuArrays.parallelPrefix(data, Integer::sum),
                () -> GpuStream.ofInts(data).sorted().forEach(v -> data.array()[0] = 0))) {
            assertNotRecorded("not-recordable", work);
        }
        assertNotRecorded("submit-needs-buffers", () -> Kernels.saxpy(1, new float[1], new float[1]));
        assertNotRecorded("buffer-copy-overlaps", () -> data.slice(0, 2).copyFrom(data.slice(1, 2)));
        assertArrayEquals(new int[] {3, 1, 2}, data.toArray());
    }

    @Test
    public void aDeviceRefusesWhatItCouldNotReadAgain() {
        assumeFalse("the JVM runs the lambdas themselves", onJvm());
        GpuBuffer<int[]> out = ints(2);
        int[] array = new int[2];
        Window window = new Window();
        List<Window> windows = List.of(window, new Window());
        for (Runnable work : List.<Runnable>of(() -> GpuArrays.fill(array, 1),
                () -> GpuArrays.setAll(out, i -> array[i]), () -> GpuArrays.setAll(out, i -> TABLE[i]),
                () -> GpuArrays.setAll(out, i -> windows.get(i).offset),
                () -> GpuStream.range(0, 1).forEach(i -> window.offset++), () -> {
                    GpuArrays.setAll(out, i -> window.offset);
                    window.offset++;
                })) {
            assertNotRecorded("not-recordable", work);
        }
    }

    @Test
    public void anExceptionOfTheWorkEndsTheRecording() {
        GpuBuffer<int[]> data = ints(1);
        assertThrows(UnsupportedOperationException.class, () -> scope.record(() -> {
            increment(data);
            throw new UnsupportedOperationException();
        }));
        scope.record(() -> increment(data)).run();
        assertEquals(1, data.toArray()[0]);
    }

    private static List<String> faultOf(ThrowingRunnable call) {
        Throwable java = assertFault(RuntimeException.class, call);
        return List.of(java.getClass().getName(), String.valueOf(java.getMessage()));
    }

    /** Only one work-item faults in each case, so that the message is certain. */
    @Test
    public void aNumberThatRulesOutFusionGivesTheResultOrFaultOfSingleLaunches() {
        Window w = new Window();
        GpuBuffer<int[]> a = ints(2 * N - 1);
        GpuBuffer<int[]> b = ints(N);
        Runnable work = () -> {
            GpuStream.range(0, N).forEach(i -> a.array()[i] = i + 1);
            GpuStream.range(0, N).forEach(i -> b.array()[i] = a.array()[i * w.stride + w.offset]);
            GpuStream.range(0, N).forEach(i -> b.array()[i] *= 2);
        };
        GpuRecording recording = scope.record(work);
        int[][] stridesAndOffsets =
                {{1, 0}, {1, 1}, {1, N}, {2, 0}, {0, N - 1}, {2, 1}, {-1, N - 1}, {1, -1}, {1, N - 1}, {1, 0}};
        for (int[] pair : stridesAndOffsets) {
            w.stride = pair[0];
            w.offset = pair[1];
            int last = (N - 1) * w.stride + w.offset;
            if (w.offset < 0 || last >= a.length()) {
                assertEquals(faultOf(work::run), faultOf(recording::run));
                assertKernels(3, 3, recording);
                continue;
            }
            a.write(new int[a.length()]);
            recording.run();
            assertArrayEquals(Arrays.toString(pair),
                    each(N, i -> i * w.stride + w.offset < N ? 2 * (i * w.stride + w.offset + 1) : 0), b.toArray());
        }
        assertKernels(3, 2, recording);
    }

    @Test
    public void aRowThatGrowsIntoTheNextOneReadsItsNewValues() {
        int width = 17;
        int rows = 59;
        Window w = new Window();
        GpuBuffer<int[]> cells = ints(N + 1);
        GpuBuffer<int[]> sums = ints(rows);
        Runnable work = () -> {
            GpuStream.range(0, N).forEach(i -> cells.array()[i] = 1);
            GpuStream.range(0, rows).forEach(row -> {
                int sum = 0;
                for (int i = 0; i < w.length; i++) {
                    sum += cells.array()[row * width + i];
                }
                sums.array()[row] = sum;
            });
        };
        GpuRecording recording = scope.record(work);
        assertKernels(2, 1, recording);
        w.length = width + 2;
        assertEquals(faultOf(work::run), faultOf(recording::run));
        for (int length : new int[] {width, width + 1, 0, 3}) {
            w.length = length;
            cells.write(new int[N + 1]);
            recording.run();
            assertArrayEquals(each(rows, row -> Math.min(length, N - row * width)), sums.toArray());
            assertKernels(2, length > width ? 2 : 1, recording);
        }
    }

    @Test
    public void theFirstLaunchThatFaultsIsTheOneReported() {
        Window w = new Window();
        GpuBuffer<int[]> data = scope.upload(each(N, i -> i));
        GpuBuffer<int[]> out = ints(N);
        // In one kernel, work-item 0 could reach its throw before the last one divides.
        Runnable work = () -> {
            GpuStream.range(0, N).forEach(i -> out.array()[i] = 8 / (i < N - 1 ? 1 : w.divisor));
            GpuStream.range(0, N).forEach(i -> {
                if (data.array()[i] < w.offset) {
                    throw new IllegalStateException("too small");
                }
                out.array()[i]++;
            });
            increment(out);
        };
        GpuRecording recording = scope.record(work);
        w.divisor = 0;
        w.offset = 1;
        assertFault(ArithmeticException.class, recording::run);
        w.divisor = 1;
        assertEquals(List.of(IllegalStateException.class.getName(), "too small"), faultOf(recording::run));
        w.offset = 0;
        recording.run();
        assertArrayEquals(each(N, i -> 10), out.toArray());
    }

    @Test
    public void theFaultOfASubmittedReplayComesAtTheNextWait() {
        GpuBuffer<int[]> data = ints(N);
        GpuRecording recording = scope.record(() -> {
            increment(data);
            GpuStream.range(0, N + 1).forEach(i -> data.array()[i] = i);
        });
        recording.submit();
        GpuRuntimeKernelExecutionException fault =
                assertThrows(GpuRuntimeKernelExecutionException.class, scope::finish);
        assertEquals("index-out-of-bounds", fault.blocker());
        assertTrue(fault.summary(), fault.summary().contains("ndex " + N + " "));
        scope.finish();
    }
}
