package host;

import static host.Answers.assertSame;

import java.util.function.IntUnaryOperator;
import jtg.api.GPU;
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
