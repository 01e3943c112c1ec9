package llm;

import static llm.TinyModel.END;
import static llm.TinyModel.START;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The program on a sound folder, and on what a broken download or a wrong file leaves. */
public class MainTest {
    private static final String QUESTION = "Why is 4 odd?";
    private static final String LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:"
            + "5a".repeat(32) + "\nsize 269060552\n";

    @Rule
    public final TemporaryFolder scratch = new TemporaryFolder();

    private final TinyModel tiny = TinyModel.tied();
    private Path folder;

    public MainTest() {}

    @Before
    public void write() throws IOException {
        folder = tiny.writeTo(scratch.newFolder("tiny model").toPath());
    }

    private Outcome run(String... arguments) throws Exception {
        return Outcome.ofMain(scratch.getRoot().toPath(), arguments);
    }

    private void assertRefused(String... phrases) throws Exception {
        assertError(run(folder.toString(), QUESTION), phrases);
    }

    private static void assertError(Outcome outcome, String... phrases) {
        String errors = outcome.errors();
        assertEquals(errors, 1, outcome.status());
        assertEquals("", outcome.text());
        assertTrue(errors, errors.startsWith("error: ") && errors.lines().count() == 1);
        for (String phrase : phrases) {
            assertTrue("expected '" + phrase + "' in " + errors, errors.contains(phrase));
        }
    }

    private void truncate(String name, long size) throws IOException {
        Path file = folder.resolve(name);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) size));
    }

    private void configure(String key, Object value) throws IOException {
        tiny.config.put(key, value);
        tiny.writeTo(folder);
    }

    /** The reference's greedy reply. No choice may be so close that rounding could change it. */
    private byte[] reply() {
        Reference reference = new Reference(tiny, Reference.Mistake.NONE);
        int[] tokens = TokenizerTest.ids(START, "user\n" + QUESTION, END, "\n", START, "assistant\n");
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        while (true) {
            double[] logits = reference.logits(tokens);
            List<Integer> best = IntStream.range(0, logits.length).boxed()
                    .sorted(Comparator.comparingDouble(token -> -logits[token])).toList();
            assertTrue("choose another question", logits[best.get(0)] - logits[best.get(1)] > 0.1 && reply.size() < 30
                    && (best.get(0) < 256 || best.get(0) >= START && reply.size() >= 3));
            if (best.get(0) >= START) {
                reply.writeBytes(System.lineSeparator().getBytes());
                return reply.toByteArray();
            }
            reply.write(best.get(0));
            tokens = IntStream.concat(Arrays.stream(tokens), IntStream.of(best.get(0))).toArray();
        }
    }

    private void assertAnswers(String... arguments) throws Exception {
        byte[] expected = reply();
        Outcome outcome = run(arguments);
        assertEquals("", outcome.errors());
        assertEquals(0, outcome.status());
        assertArrayEquals(expected, outcome.output());
    }

    @Test
    public void answers() throws Exception {
        assertAnswers("--exact", folder.toString(), QUESTION);
    }

    @Test
    public void answersAfterAnEditorAddedBomAndCrlf() throws Exception {
        for (Path file : List.of(folder.resolve("config.json"), folder.resolve("tokenizer.json"))) {
            Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n"));
        }
        assertAnswers(folder.toString(), QUESTION);
    }

    @Test
    public void explainsItsUsage() throws Exception {
        Outcome outcome = run(folder.toString());
        assertEquals(2, outcome.status());
        assertTrue(outcome.errors(), outcome.errors().startsWith("usage: "));
    }

    @Test
    public void refusesQuestionLongerThanContext() throws Exception {
        assertError(run(folder.toString(), "x".repeat(3000)), "tokens", "2048");
    }

    @Test
    public void refusesMissingFolder() throws Exception {
        folder = folder.resolve("absent");
        assertRefused(folder + ": there is no such folder");
    }

    @Test
    public void refusesFileForFolder() throws Exception {
        folder = folder.resolve("model.safetensors");
        assertRefused(folder + ": there is no such folder");
    }

    @Test
    public void refusesMissingTokenizer() throws Exception {
        Files.delete(folder.resolve("tokenizer.json"));
        assertRefused("tokenizer.json: there is no such file");
    }

    @Test
    public void refusesWeightsThatLackTheirLastByte() throws Exception {
        long size = Files.size(folder.resolve("model.safetensors"));
        truncate("model.safetensors", size - 1);
        assertRefused("model.safetensors: it is truncated", "has " + (size - 1) + " bytes", "at least " + size);
    }

    @Test
    public void refusesTruncatedHeader() throws Exception {
        for (int size : new int[] {100, 0}) {
            truncate("model.safetensors", size);
            assertRefused("model.safetensors: it is truncated: it has " + size + " bytes");
        }
    }

    @Test
    public void refusesTruncatedConfig() throws Exception {
        truncate("config.json", 100);
        assertRefused("config.json: it is truncated");
    }

    @Test
    public void refusesLfsPointer() throws Exception {
        Files.writeString(folder.resolve("model.safetensors"), LFS_POINTER);
        assertRefused("model.safetensors: ", "Git LFS");
    }

    @Test
    public void refusesLfsPointerForTokenizer() throws Exception {
        Files.writeString(folder.resolve("tokenizer.json"), LFS_POINTER);
        assertRefused("tokenizer.json: ", "Git LFS");
    }

    @Test
    public void refusesOtherShapes() throws Exception {
        configure("num_key_value_heads", 3);
        assertRefused("k_proj.weight has the shape [24, 72], but config.json calls for [36, 72]");
    }

    @Test
    public void refusesShapesTooLargeForABuffer() throws Exception {
        configure("vocab_size", 256000);
        configure("hidden_size", 18432);
        assertRefused("config.json: ", "too large");
    }

    @Test
    public void refusesFewerLayersThanTheWeightsHave() throws Exception {
        configure("num_hidden_layers", 1);
        assertRefused("more than the 1 layers of config.json");
    }

    @Test
    public void refusesMoreLayersThanTheWeightsHave() throws Exception {
        configure("num_hidden_layers", 3);
        assertRefused("no .safetensors file has model.layers.2.");
    }

    @Test
    public void refusesOtherArchitecture() throws Exception {
        configure("model_type", "gpt2");
        assertRefused("config.json: its model_type is not llama");
    }

    @Test
    public void refusesMissingTensor() throws Exception {
        tiny.tensors.remove("model.layers.1.mlp.up_proj.weight");
        tiny.writeTo(folder);
        assertRefused("no .safetensors file has model.layers.1.mlp.up_proj.weight");
    }

    @Test
    public void refusesMissingShard() throws Exception {
        folder = TinyModel.sharded().writeTo(scratch.newFolder().toPath());
        Files.delete(folder.resolve("model-00002-of-00002.safetensors"));
        assertRefused("no .safetensors file has model.layers.1.self_attn.k_proj.weight");
    }
}
