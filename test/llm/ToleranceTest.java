package llm;

import static org.junit.Assert.assertTrue;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import llm.Reference.Mistake;
import org.junit.Test;

/** Random weights can hide a mistake, for instance if attention is flat. Those of the tiny models do not. */
public class ToleranceTest {
    public ToleranceTest() {}

    @Test
    public void eachMistakeIsFarBeyondTheWidestTolerance() {
        int[] tokens = new Random(2).ints(19, 0, TinyModel.VOCABULARY).toArray();
        for (TinyModel tiny : List.of(TinyModel.tied(), TinyModel.sharded())) {
            double[] right = new Reference(tiny, Mistake.NONE).logits(tokens);
            for (Mistake mistake : EnumSet.complementOf(EnumSet.of(Mistake.NONE))) {
                double[] wrong = new Reference(tiny, mistake).logits(tokens);
                float[] rounded = new float[wrong.length];
                for (int i = 0; i < wrong.length; i++) {
                    rounded[i] = (float) wrong[i];
                }
                double error = Mode.error(right, rounded);
                assertTrue(mistake + " errs by only " + error, error > 3 * Mode.INT8.tolerance(TinyModel.LAYERS, true));
            }
        }
    }
}
