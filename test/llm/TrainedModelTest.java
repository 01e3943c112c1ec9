package llm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRuntimeCompileOptions;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * The model in the folder {@code -Dmodel}, on the CPU or on {@code -Dbackend}, beside what expect.py recorded there
 * from transformers in float32.
 */
public class TrainedModelTest {
    /** @param logits those from which each of the greedy tokens was chosen */
    private record Expected(Map<String, int[]> questions, String longQuestion, int[] tokens, double[][] logits,
            String shortQuestion, String startOfReply) {}

    private static Path folder;
    private static Config config;
    private static Expected expected;

    @Rule
    public final TemporaryFolder scratch = new TemporaryFolder();

    public TrainedModelTest() {}

    @BeforeClass
    public static void read() throws IOException {
        folder = Path.of(System.getProperty("model"));
        config = Config.read(folder);
        expected = new Gson().fromJson(Files.readString(folder.resolve("expected.json")), Expected.class);
    }

    @Test
    public void asksWithTheSameTokens() {
        Tokenizer tokenizer = Tokenizer.read(folder, config.vocabulary());
        assertFalse(expected.questions.isEmpty());
        expected.questions.forEach((message, ids) -> assertArrayEquals(message, ids, tokenizer.question(message)));
    }

    @Test
    public void exact() {
        check(Mode.EXACT, 0.1, 30);
    }

    @Test
    public void fast() {
        check(Mode.FAST, 0.1, 30);
    }

    @Test
    public void int8() {
        check(Mode.INT8, 1, 28);
    }

    /**
     * The model reads the tokens that transformers chose, so that one other choice does not change all later ones.
     *
     * @param tie another token may win only if transformers gives it a logit within this of the best
     */
    private void check(Mode mode, double tie, int leastAgreed) {
        assertEquals(32, expected.tokens.length);
        double[] errors = new double[expected.tokens.length];
        double largestDifference = 0;
        double widestTie = 0;
        int agreed = 0;
        String backend = System.getProperty("backend", "cpu").toUpperCase(Locale.ROOT);
        try (GpuScope scope =
                JavaToGpu.useSharedCache(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.valueOf(backend)))) {
            Llama model = mode.load(scope, folder, 2048);
            int[] next = expected.questions.get(expected.longQuestion);
            for (int step = 0; step < errors.length; step++) {
                GpuBuffer<float[]> buffer = model.read(next);
                float[] logits = buffer.toArray();
                double[] right = expected.logits[step];
                errors[step] = Mode.error(right, logits);
                for (int i = 0; i < logits.length; i++) {
                    largestDifference = Math.max(largestDifference, Math.abs(logits[i] - right[i]));
                }
                int chosen = mode.loops().placeOfLargest(buffer);
                agreed += chosen == expected.tokens[step] ? 1 : 0;
                widestTie = Math.max(widestTie, right[expected.tokens[step]] - right[chosen]);
                next = new int[] {expected.tokens[step]};
            }
        }
        double worst = Arrays.stream(errors).max().orElseThrow();
        double tolerance = mode.tolerance(config.layers(), false);
        String report = String.format(Locale.ROOT, "%s: the error is %.4f after the prompt and %.4f at worst, of %.4f "
                + "allowed; a logit differs by up to %.3f; %d of 32 tokens agree, and the others lose by up to %.3f",
                mode, errors[0], worst, tolerance, largestDifference, agreed, widestTie);
        System.out.println(report);
        assertTrue(report, worst <= tolerance && agreed >= leastAgreed && widestTie <= tie);
    }

    @Test
    public void programRepliesAndStopsAtTheMarker() throws Exception {
        Outcome outcome = Outcome.ofMain(scratch.getRoot().toPath(), folder.toString(), expected.shortQuestion);
        assertEquals(outcome.errors(), 0, outcome.status());
        assertTrue(outcome.text(), outcome.text().startsWith(expected.startOfReply));
        assertFalse(outcome.text(), outcome.text().contains("<|im_end|>"));
    }
}
