package llm;

import static org.junit.Assert.assertEquals;

import java.nio.file.Path;
import jtg.api.GpuScope;

/** A way to run the example, and how far its logits may be from the true ones. */
enum Mode {
    EXACT, FAST, INT8;

    Loops loops() {
        return new Loops(this == EXACT);
    }

    Llama load(GpuScope scope, Path folder, int context) {
        Weights weights = new Weights(scope, Config.read(folder), new Safetensors(folder), this == INT8);
        return new Llama(scope, loops(), weights, context);
    }

    /**
     * Rounding to bfloat16 changes a value by at most 2^-8 of it. A layer rounds 8 vectors, and the head 1. A layer
     * has 9 tensors, and the rest of the model 3, which are rounded too unless the file is in BF16. Each of a layer's
     * 7 matrices, and the head, moves in int8 by at most 1/254 of a row's largest weight, which is about 3 typical
     * ones. These errors are independent, so their squares add. That each is typically under half its bound leaves
     * room for the model to amplify them.
     */
    double tolerance(int layers, boolean roundsWeights) {
        int roundings = 8 * layers + 1 + (roundsWeights ? 9 * layers + 3 : 0);
        int quantized = this == INT8 ? 7 * layers + 1 : 0;
        return Math.hypot(Math.sqrt(roundings) * 0x1p-8, Math.sqrt(quantized) * 3 / 254);
    }

    /** The length of the difference, as a part of the length of what is expected. */
    static double error(double[] expected, float[] actual) {
        assertEquals("the number of logits", expected.length, actual.length);
        double missed = 0;
        double whole = 0;
        for (int i = 0; i < expected.length; i++) {
            missed += (actual[i] - expected[i]) * (actual[i] - expected[i]);
            whole += expected[i] * expected[i];
        }
        return Math.sqrt(missed / whole);
    }
}
