package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeFalse;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Before;
import org.junit.Test;

/** A kernel sees static state as it is at the launch. */
public final class StaticsTest extends OnEachBackend {
    enum Mode { ADD, NEGATE, SQUARE }

    record Range(int low, int high) {}

    static class Step {
        int apply(int x) {
            return x + 1;
        }
    }

    static final class Settings {
        boolean on;
        char letter;
        double scale;
        Mode mode = Mode.ADD;
        Range range = new Range(0, 1);
        Integer boxed = 0;
        long[] extra;
        Step step = new Step();
    }

    static final class Point {
        int x;
    }

    static final int[] GAIN = new int[4];
    static final Settings SETTINGS = new Settings();
    static final char[][] ROWS = new char[6][];
    static final Point[] POINTS = new Point[7];
    private static final int[] FILLED_BY_A_METHOD = new int[1];
    private static final int[] SORTED = {9, 2, 5};
    private static final int[] FILLED_BY_NAME = new int[1];
    private static final int[] FILLED_ON_USE = new int[1];
    private static final int[] FILLED_BY_ASSERT = new int[1];
    private static final int FROM_PROPERTY = Integer.getInteger("no.such.property", 11);
    private static final double[] SINES = new double[4096];
    private static final IntUnaryOperator TWICE = x -> 2 * x;

    static final class Sizes {
        static final int[] ALL = {3};
    }

    static final class ByName {
        static {
            FILLED_BY_NAME[0] = 6;
        }
    }

    static final class OnUse {
        static {
            FILLED_ON_USE[0] = 8;
        }

        static int read() {
            return FILLED_ON_USE[0];
        }
    }

    /** It is initialised after the host has changed what it reads. */
    static final class Late {
        static final int FIRST_GAIN = GAIN[0];
    }

    static {
        Arrays.sort(SORTED);
        try {
            Class.forName(ByName.class.getName());
        } catch (ClassNotFoundException absent) {
            throw new AssertionError(absent);
        }
        assert ++FILLED_BY_ASSERT[0] > 0;
        for (int i = 0; i < SINES.length; i++) {
            SINES[i] = Math.sin(i);
        }
    }

    static long[] state(int i) {
        Settings s = SETTINGS;
        int moded = switch (s.mode) {
            case ADD -> i + 1;
            case NEGATE -> -i;
            case SQUARE -> i * i;
        };
        char[] row = ROWS[i];
        Point point = POINTS[i];
        return new long[] {GAIN[i & 3], s.on ? s.letter : (long) s.scale, moded + s.step.apply(0),
            s.range.high() - s.range.low() + s.boxed, s.extra == null ? -1 : s.extra[i % s.extra.length],
            row == null ? -1 : row.length == 0 ? 0 : row[row.length - 1], point == null ? -1 : point.x,
            FILLED_BY_A_METHOD[0]};
    }

    @jtg.api.annotations.GPU
    static void readState(long[] out) {
        System.arraycopy(state(GPU.get_global_id(0)), 0, out, 8 * GPU.get_global_id(0), 8);
    }

    @jtg.api.annotations.GPU
    static void readInitialised(int[] out, double[] sines) {
        int[] values = {SORTED[0], FILLED_BY_NAME[0], OnUse.read(), FILLED_BY_ASSERT[0], FROM_PROPERTY,
            Late.FIRST_GAIN, TWICE.applyAsInt(4)};
        System.arraycopy(values, 0, out, 0, values.length);
        System.arraycopy(SINES, 0, sines, 0, sines.length);
    }

    @jtg.api.annotations.GPU
    static void accumulate(int[] out) {
        for (int i = 1; i < out.length; i++) {
            out[i] += GAIN[i - 1] + SETTINGS.range.high();
        }
    }

    @jtg.api.annotations.GPU
    static void sized(int[] out) {
        out[0] = new int[Sizes.ALL[0]].length + GAIN[out[0]];
    }

    @Before
    public void reset() {
        Arrays.fill(GAIN, 3);
        SETTINGS.range = new Range(0, 0);
        SETTINGS.step = new Step();
        Sizes.ALL[0] = 3;
    }

    private static void assertReadsState(GpuPreparedLauncher launcher, long[] out) {
        launcher.run();
        for (int i = 0; i < ROWS.length; i++) {
            assertArrayEquals(state(i), Arrays.copyOfRange(out, 8 * i, 8 * i + 8));
        }
    }

    @Test
    public void tablesFieldsAndLinksAreLive() {
        long[] out = new long[8 * ROWS.length];
        GpuPreparedLauncher launcher =
                JavaToGpu.prepareWithConfig(StaticsTest.class, "readState", JavaToGpu.launch1D(ROWS.length), out);
        assertReadsState(launcher, out);
        for (int round = 1; round <= 3; round++) {
            GAIN[round] = 10 * round;
            FILLED_BY_A_METHOD[0]++;
            SETTINGS.on = round != 2;
            SETTINGS.letter = (char) -round;
            SETTINGS.scale = 1e10 * round;
            SETTINGS.mode = Mode.values()[round % 3];
            SETTINGS.range = new Range(round, 7 * round);
            SETTINGS.boxed = 1000 * round;
            SETTINGS.extra = round == 3 ? null : Arrays.copyOf(new long[] {1L << 40, 5}, round);
            ROWS[round] = "a\uffff".repeat(round - 1).toCharArray();
            POINTS[round] = new Point();
            POINTS[round].x = round;
            assertReadsState(launcher, out);
        }
        SETTINGS.range = null;
        assertEquals("null-reference", assertThrows(GpuRuntimeKernelExecutionException.class, launcher::run).blocker());
    }

    @Test
    public void anObjectOfAnotherClassIsRefused() {
        assumeFalse(onJvm());
        SETTINGS.step = new Step() {};
        assertRefused("static-state-reshaped", () -> readState(new long[1]));
    }

    @Test
    public void whatTheCompilerCannotFollowComesFromTheJvm() {
        int[] out = new int[7];
        double[] sines = new double[SINES.length];
        readInitialised(out, sines);
        assertArrayEquals(new int[] {2, 6, 8, FILLED_BY_ASSERT[0], 11, 3, 8}, out);
        assertArrayEquals(SINES, sines, 0);
    }

    @Test
    public void aTableThatIsAlsoAnArgumentIsOneArray() {
        accumulate(GAIN);
        assertArrayEquals(new int[] {3, 6, 9, 12}, GAIN);
    }

    @Test
    public void queuedLaunchesAndRecordingsFollowATable() {
        GpuBuffer<int[]> out = scope.allocate(int[].class, 2);
        GpuPreparedLauncher launcher = JavaToGpu.prepare(StaticsTest.class, "accumulate", out);
        launcher.submit();
        GAIN[0] = 40;
        launcher.submit();
        try (GpuRecording recording = scope.record(launcher)) {
            launcher.close();
            GAIN[0] = 500;
            recording.run();
            assertArrayEquals(new int[] {0, 543}, out.toArray());
            SETTINGS.range = new Range(0, 1);
            if (!onJvm()) {
                assertRefused("static-state-changed", recording::run);
            }
        }
    }

    @Test
    public void theSizeOfANewArrayKeepsItsFirstValue() {
        int[] out = {1};
        GAIN[1] = 20;
        sized(out);
        assertEquals(23, out[0]);
        assumeFalse(onJvm());
        Sizes.ALL[0] = 4;
        assertRefused("static-state-changed", () -> sized(new int[1]));
    }
}
