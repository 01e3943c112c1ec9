package llm;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;

/** Times examples/llm. docs/benchmarks.md has the method, and peers.py does the same in PyTorch. */
public final class Bench {
    private static final int CONTEXT = 2048;
    private static final int PROMPT = 512;
    private static final int DECODED = 64;
    private static final Map<String, Config> SHAPES = Map.of(
            "8b", shape(32, 4096, 14336, 32, 8, 128256, false),
            "1b", shape(16, 2048, 8192, 32, 8, 128256, true),
            "135m", shape(30, 576, 1536, 9, 3, 49152, true),
            "tiny", shape(2, 256, 704, 4, 2, 1000, false));

    private Bench() {}

    private static Config shape(int layers, int width, int hidden, int heads, int shared, int words, boolean ties) {
        return new Config(layers, width, hidden, heads, shared, width / heads, words, ties, 1e-5f,
                place -> Math.pow(500000, -place));
    }

    public static void main(String[] arguments) {
        switch (arguments.length < 2 ? "" : arguments[0]) {
            case "product" -> {
                try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
                    Products.time(scope, Integer.parseInt(arguments[1]));
                }
            }
            case "model" -> Arrays.stream(arguments, 2, arguments.length).forEach(mode -> time(arguments[1], mode));
            case "agree" -> compareWithCpu(SHAPES.get(arguments[1]));
            case "jdk" -> compareWithJdk(Path.of(arguments[1]));
            default -> throw new IllegalArgumentException(
                    "expected: product SIZE | model SHAPE fast|exact|int8... | agree SHAPE | jdk FOLDER");
        }
    }

    static double median(int samples, DoubleSupplier sample) {
        sample.getAsDouble();
        return DoubleStream.generate(sample).limit(samples).sorted().skip(samples / 2).findFirst().orElseThrow();
    }

    private static double secondsOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) * 1e-9;
    }

    private static int[] prompt(Config config, int length) {
        return IntStream.range(0, length).map(i -> i * 7919 % config.vocabulary()).toArray();
    }

    /** Each token is fetched before the next one starts, as when the text is streamed. */
    private static double secondsPerToken(Llama model, Loops loops, int after) {
        return median(5, () -> secondsOf(() -> {
            model.rewind(after);
            for (int i = 0, token = 1; i < DECODED; i++) {
                token = loops.placeOfLargest(model.read(token));
            }
        }) / DECODED);
    }

    private static void time(String shape, String mode) {
        Config config = SHAPES.get(shape);
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            Loops loops = new Loops(mode.equals("exact"));
            Weights weights = new Weights(scope, config, new RandomWeights(), mode.equals("int8"));
            Llama model = new Llama(scope, loops, weights, CONTEXT);
            int[] prompt = prompt(config, PROMPT);
            double prefill = median(5, () -> secondsOf(() -> {
                model.rewind(0);
                loops.placeOfLargest(model.read(prompt));
            }));
            double decode = secondsPerToken(model, loops, PROMPT);
            // Of the embedding, a token reads only one row.
            double bytes = (mode.equals("int8") ? 1.0 : 2.0) * config.width() * (config.vocabulary() + config.layers()
                    * (2.0 * config.queryWidth() + 2.0 * config.sharedWidth() + 3.0 * config.hiddenWidth()));
            double limit = bytes / copyBandwidth(scope);
            System.out.printf(Locale.ROOT, "%s %s: prefill %.2f ms; decode %.3f ms, %.0f%% of the limit of %.3f ms%n",
                    shape, mode, prefill * 1e3, decode * 1e3, 100 * limit / decode, limit * 1e3);
        }
    }

    /** It counts the bytes that are read, and those that are written. */
    private static double copyBandwidth(GpuScope scope) {
        int length = 1 << 29;
        try (GpuBuffer<short[]> from = scope.allocate(short[].class, length);
                GpuBuffer<short[]> to = scope.allocate(short[].class, length)) {
            new RandomWeights().read("copied", List.of(length), from);
            return 4.0 * length / median(9, () -> scope.time(() -> to.copyFrom(from)).toNanos() * 1e-9);
        }
    }

    /** After a prompt, and after each of a few more tokens. */
    private static float[][] logitsIn(GpuScope scope, Config config, boolean isExact, boolean quantizes) {
        try (scope) {
            Llama model = new Llama(scope, new Loops(isExact),
                    new Weights(scope, config, new RandomWeights(), quantizes), CONTEXT);
            return IntStream.range(0, 20)
                    .mapToObj(i -> (i == 0 ? model.read(prompt(config, 77)) : model.read(i)).toArray())
                    .toArray(float[][]::new);
        }
    }

    private static void compareWithCpu(Config config) {
        for (boolean quantizes : new boolean[] {false, true}) {
            float[][] expected = logitsIn(JavaToGpu.useCpu(), config, true, quantizes);
            for (boolean isExact : new boolean[] {true, false}) {
                float[][] found = logitsIn(JavaToGpu.useStandardBackendAndDevice(), config, isExact, quantizes);
                double largest = 0;
                double difference = 0;
                for (int step = 0; step < found.length; step++) {
                    for (int i = 0; i < found[step].length; i++) {
                        largest = Math.max(largest, Math.abs(expected[step][i]));
                        difference = Math.max(difference, Math.abs(found[step][i] - expected[step][i]));
                    }
                }
                System.out.printf(Locale.ROOT, "%s %s: logits of up to %.2f differ from cpu's exact ones by %.4f%n",
                        quantizes ? "int8" : "bfloat16", isExact ? "exact" : "fast", largest, difference);
            }
        }
    }

    private static void compareWithJdk(Path folder) {
        double jdk = decodeOnHost(OnJdk.scope(), new OnJdk(), folder, false);
        System.out.printf(Locale.ROOT, "parallel streams: %.1f ms a token%n", jdk * 1e3);
        for (String mode : List.of("fast", "exact", "int8")) {
            try (GpuScope scope = JavaToGpu.useCpu()) {
                double own = decodeOnHost(scope, new Loops(mode.equals("exact")), folder, mode.equals("int8"));
                System.out.printf(Locale.ROOT, "cpu %s: %.1f ms a token, %.1f times as fast%n",
                        mode, own * 1e3, jdk / own);
            }
        }
    }

    private static double decodeOnHost(GpuScope scope, Loops loops, Path folder, boolean quantizes) {
        int promptLength = 32;
        Config config = Config.read(folder);
        Llama model = new Llama(scope, loops, new Weights(scope, config, new Safetensors(folder), quantizes), 256);
        model.read(prompt(config, promptLength));
        return secondsPerToken(model, loops, promptLength);
    }
}
