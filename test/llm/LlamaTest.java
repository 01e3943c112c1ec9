package llm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * Tiny models beside the reference, on each of {@code -Dbackends}. Only those of {@code -Dexpect} must have a device.
 * Those of {@code -Dbrief} run one test, since they take seconds to compile each model.
 */
@RunWith(Parameterized.class)
public class LlamaTest {
    private static final int[] TOKENS = new Random(2).ints(515, 0, TinyModel.VOCABULARY).toArray();
    /** How many tokens it has after each read: a prompt, single tokens, and a second prompt that fills the context. */
    private static final int[] ENDS = {19, 20, 21, 22, 41};
    private static final int CONTEXT = 41;
    private static final Set<String> REASONS_GIVEN = new HashSet<>();

    @Rule
    public final TemporaryFolder scratch = new TemporaryFolder();

    @Parameterized.Parameter
    public String backend;

    public LlamaTest() {}

    @Parameterized.Parameters(name = "{0}")
    public static List<String> backends() {
        return List.of(System.getProperty("backends", "cpu,cuda,opencl").split(","));
    }

    /** JUnit's own runner shows a skipped test as one that passed. */
    private static void skipUnless(String reason, boolean runs) {
        if (!runs && REASONS_GIVEN.add(reason)) {
            System.out.println("skipped: " + reason);
        }
        assumeTrue(reason, runs);
    }

    private GpuScope openEvenIfBrief() {
        skipUnless("there is no " + backend + " device", System.getProperty("expect", "cpu,opencl").contains(backend)
                || JavaToGpu.devices().stream().anyMatch(device -> device.backend().equals(backend)));
        return JavaToGpu.useSharedCache(
                GpuRuntimeCompileOptions.defaults(GpuBackendTarget.valueOf(backend.toUpperCase(Locale.ROOT))));
    }

    private GpuScope open() {
        skipUnless("only one test runs on " + backend, !System.getProperty("brief", "").contains(backend));
        return openEvenIfBrief();
    }

    @Test
    public void exactOnTied() throws IOException {
        checkExact(TinyModel.tied());
    }

    @Test
    public void exactOnSharded() throws IOException {
        checkExact(TinyModel.sharded());
    }

    @Test
    public void fastOnTied() throws IOException {
        check(openEvenIfBrief(), TinyModel.tied(), Mode.FAST);
    }

    @Test
    public void fastOnSharded() throws IOException {
        check(open(), TinyModel.sharded(), Mode.FAST);
    }

    @Test
    public void int8OnTied() throws IOException {
        check(open(), TinyModel.tied(), Mode.INT8);
    }

    @Test
    public void int8OnSharded() throws IOException {
        check(open(), TinyModel.sharded(), Mode.INT8);
    }

    /** Java leaves the last bit of Math.exp open, but that is a double's, and the model keeps only a float's bits. */
    private void checkExact(TinyModel tiny) throws IOException {
        List<float[]> onDevice = check(open(), tiny, Mode.EXACT);
        List<float[]> onJvm = check(JavaToGpu.useJvm(), tiny, Mode.EXACT);
        for (int i = 0; i < ENDS.length; i++) {
            assertArrayEquals("after " + ENDS[i] + " tokens", bits(onJvm.get(i)), bits(onDevice.get(i)));
        }
    }

    private static int[] bits(float[] values) {
        return IntStream.range(0, values.length).map(i -> Float.floatToRawIntBits(values[i])).toArray();
    }

    /** Closes the scope, and gives the logits after each read. */
    private List<float[]> check(GpuScope scope, TinyModel tiny, Mode mode) throws IOException {
        List<float[]> logits = new ArrayList<>();
        try (scope) {
            Llama model = mode.load(scope, tiny.writeTo(scratch.newFolder().toPath()), CONTEXT);
            for (int end : ENDS) {
                logits.add(model.read(Arrays.copyOfRange(TOKENS, CONTEXT - model.room(), end)).toArray());
                assertNear(tiny, mode, Arrays.copyOf(TOKENS, end), logits.get(logits.size() - 1));
            }
            assertThrows(IllegalArgumentException.class, () -> model.read(0));
        }
        return logits;
    }

    private static void assertNear(TinyModel tiny, Mode mode, int[] tokens, float[] logits) {
        double error = Mode.error(new Reference(tiny, Reference.Mistake.NONE).logits(tokens), logits);
        double tolerance = mode.tolerance(TinyModel.LAYERS, tiny.isLikeLlama3);
        assertTrue("after " + tokens.length + " tokens the error is " + error + ", over " + tolerance,
                error <= tolerance);
    }

    /** The prompt takes two batches. What the model remembers of it must not show after the rewind. */
    @Test
    public void readsLongPromptAndRewinds() throws IOException {
        TinyModel tiny = TinyModel.tied();
        try (GpuScope scope = open()) {
            Llama model = Mode.FAST.load(scope, tiny.writeTo(scratch.newFolder().toPath()), TOKENS.length);
            assertNear(tiny, Mode.FAST, TOKENS, model.read(TOKENS).toArray());
            model.rewind(2);
            assertNear(tiny, Mode.FAST, new int[] {TOKENS[0], TOKENS[1], 7, 8, 9}, model.read(7, 8, 9).toArray());
        }
    }

    @Test
    public void choosesFirstOfLargestLogits() {
        float[] logits = new float[5000];
        Arrays.fill(logits, -2);
        logits[1234] = logits[1235] = logits[4999] = -1;
        try (GpuScope scope = open()) {
            assertEquals(1234, Mode.FAST.loops().placeOfLargest(scope.upload(logits)));
        }
    }
}
