package llm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeException;

/** Answers a question with the model in a folder, a token at a time. */
public final class Main {
    private static final int CONTEXT = 2048;

    private Main() {}

    public static void main(String[] arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        boolean quantizes = words.remove("--int8");
        boolean isExact = words.remove("--exact");
        if (words.size() != 2) {
            System.err.println("usage: llm.Main FOLDER QUESTION [--int8] [--exact]");
            System.exit(2);
        }
        try {
            answer(Path.of(words.get(0)), words.get(1), new Loops(isExact), quantizes);
        } catch (ModelException | GpuRuntimeException | IllegalArgumentException problem) {
            System.err.println("error: " + problem.getMessage());
            System.exit(1);
        }
    }

    private static void answer(Path folder, String question, Loops loops, boolean quantizes) {
        Config config = Config.read(folder);
        Tokenizer tokenizer = Tokenizer.read(folder, config.vocabulary());
        Safetensors tensors = new Safetensors(folder);
        tensors.requireLayers(config.layers());
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            Llama model = new Llama(scope, loops, new Weights(scope, config, tensors, quantizes), CONTEXT);
            int token = loops.placeOfLargest(model.read(tokenizer.question(question)));
            while (tokenizer.isText(token) && model.room() > 0) {
                System.out.writeBytes(tokenizer.bytesOf(token));
                System.out.flush();
                token = loops.placeOfLargest(model.read(token));
            }
            System.out.println();
        }
    }
}
