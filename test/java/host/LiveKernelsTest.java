package host;

import static host.Answers.assertSame;
import static org.junit.Assert.assertEquals;

import java.util.function.IntUnaryOperator;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.JavaToGpu;
import org.junit.Test;

/** {@code @GPU} methods that use live objects. */
public final class LiveKernelsTest extends OnEachBackend {
    static int bias;

    /** A kernel in the manner of Aparapi's. */
    public static class Heater {
        final float[] cells = {1, 2, 3};
        float gain = 2;

        float heat(float value) {
            return value * gain;
        }

        @jtg.api.annotations.GPU
        public void step() {
            int i = GPU.get_global_id(0);
            cells[i] = heat(cells[i]);
        }
    }

    /** One whose array is replaced, and whose kernel is overridden. */
    public static class Filler {
        int[] cells = new int[70];

        @jtg.api.annotations.GPU
        public void fill() {
            cells[GPU.get_global_id(0)] = 1;
        }

        @jtg.api.annotations.GPU
        public void countUp() {
            for (int i = 0; i < cells.length; i++) {
                cells[i] += i;
            }
        }
    }

    private static final class Cooler extends Heater {
        @Override
        float heat(float value) {
            return value - gain;
        }
    }

    @jtg.api.annotations.GPU
    public static void sumRows(int[][] rows, IntUnaryOperator weigh, int[] sums) {
        int i = GPU.get_global_id(0);
        for (int value : rows[i]) {
            sums[i] += weigh.applyAsInt(value) + bias;
        }
    }

    @Test
    public void anInstanceKernelUsesItsObjectAndItsOverrides() {
        Heater heater = new Heater();
        heater.step();
        heater.gain = 10;
        heater.step();
        assertSame("heated", new float[] {20, 40, 60}, heater.cells);
        Heater cooler = new Cooler();
        cooler.step();
        assertSame("cooled", new float[] {-1, 0, 1}, cooler.cells);
    }

    @Test
    public void aLauncherFollowsItsReceiverAndRefusesAnOverride() {
        Filler filler = new Filler();
        GpuPreparedLauncher fill = JavaToGpu.prepare(Filler.class, "fill", filler);
        fill.run();
        filler.cells = new int[200];
        fill.run();
        filler.countUp();
        assertEquals(200, filler.cells[199]);
        Filler idle = new Filler() {
            @Override
            public void fill() {}
        };
        assertRefused("argument-type-mismatch", () -> fill.invoke(idle));
        assertRefused("argument-type-mismatch", () -> JavaToGpu.prepare(Filler.class, "fill", idle));
    }

    @Test
    public void parametersMayBeNestedArraysAndLambdas() {
        int[][] rows = {{1, 2, 3}, {}, {4}};
        int[] sums = new int[3];
        for (int round = 1; round <= 2; round++) {
            int factor = round;
            bias = 100 * round;
            sumRows(rows, value -> value * factor, sums);
        }
        assertSame("the sums", new int[] {918, 0, 312}, sums);
    }
}
