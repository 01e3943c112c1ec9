package llm;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A random model that writes itself as a folder. No width is a multiple of 32, so every loop has a remainder. */
final class TinyModel {
    static final int LAYERS = 2;
    /** The bytes have the first 256 ids. These tokens follow, then two markers, and then ids that spell nothing. */
    static final List<String> MERGES = List.of("h e", "t h", "\u0120 t", "\u0120t he", "1 2");
    static final int START = 256 + MERGES.size();
    static final int END = START + 1;
    static final int VOCABULARY = 301;
    static final double THETA = 500;
    /** So large that leaving it out shows. */
    static final double EPSILON = 0.01;

    /** A vector has one row. */
    record Tensor(String type, List<Integer> shape, double[][] rows) {}

    final int heads;
    final int sharedHeads;
    final int headSize;
    final boolean isLikeLlama3;
    final Map<String, Object> config = new TreeMap<>();
    final Map<String, Tensor> tensors = new LinkedHashMap<>();
    private final Random random = new Random(1);

    /** One file of BF16, and a head that is the embedding. */
    static TinyModel tied() {
        return new TinyModel(72, 104, 6, 2, 12, false);
    }

    /** Two files of F16 and F32, a head of its own, scaled RoPE, and queries that are wider than the state. */
    static TinyModel sharded() {
        return new TinyModel(50, 77, 6, 3, 10, true);
    }

    private TinyModel(int width, int hiddenWidth, int heads, int sharedHeads, int headSize, boolean isLikeLlama3) {
        this.heads = heads;
        this.sharedHeads = sharedHeads;
        this.headSize = headSize;
        this.isLikeLlama3 = isLikeLlama3;
        config.putAll(Map.of("model_type", "llama", "num_hidden_layers", LAYERS, "hidden_size", width,
                "intermediate_size", hiddenWidth, "num_attention_heads", heads, "num_key_value_heads", sharedHeads,
                "vocab_size", VOCABULARY, "rms_norm_eps", EPSILON, "rope_theta", THETA,
                "tie_word_embeddings", !isLikeLlama3));
        addMatrix("model.embed_tokens", VOCABULARY, width);
        for (int layer = 0; layer < LAYERS; layer++) {
            String name = "model.layers." + layer + ".";
            addGain(name + "input_layernorm", width);
            addMatrix(name + "self_attn.q_proj", heads * headSize, width);
            addMatrix(name + "self_attn.k_proj", sharedHeads * headSize, width);
            addMatrix(name + "self_attn.v_proj", sharedHeads * headSize, width);
            addMatrix(name + "self_attn.o_proj", width, heads * headSize);
            addGain(name + "post_attention_layernorm", width);
            addMatrix(name + "mlp.gate_proj", hiddenWidth, width);
            addMatrix(name + "mlp.up_proj", hiddenWidth, width);
            addMatrix(name + "mlp.down_proj", width, hiddenWidth);
        }
        addGain("model.norm", width);
        if (isLikeLlama3) {
            addMatrix("lm_head", VOCABULARY, width);
            config.put("head_dim", headSize);
            // The five pairs of a head have wavelengths of 6, 22, 75, 262 and 907: kept, blended and slowed.
            config.put("rope_scaling", Map.of("rope_type", "llama3", "factor", 8, "low_freq_factor", 1,
                    "high_freq_factor", 4, "original_max_position_embeddings", 48));
        }
    }

    /** A product is about as large as its input, so attention is neither flat nor all on one token. */
    private void addMatrix(String name, int rows, int columns) {
        add(name, List.of(rows, columns), rows, columns, 0, 1 / Math.sqrt(columns));
    }

    private void addGain(String name, int width) {
        add(name, List.of(width), 1, width, 1, 0.2);
    }

    private void add(String name, List<Integer> shape, int rows, int columns, double mean, double deviation) {
        String type = !isLikeLlama3 ? "BF16" : tensors.size() % 2 == 0 ? "F16" : "F32";
        double[][] values = new double[rows][columns];
        for (double[] row : values) {
            Arrays.setAll(row, i -> representable(type, mean + deviation * random.nextGaussian()));
        }
        tensors.put(name + ".weight", new Tensor(type, shape, values));
    }

    private static double representable(String type, double value) {
        int exponent = Math.getExponent(value);
        int lastBit = switch (type) {
            case "BF16" -> exponent - 7;
            case "F16" -> Math.max(exponent, -14) - 10;
            default -> exponent - 23;
        };
        return Math.scalb(Math.rint(Math.scalb(value, -lastBit)), lastBit);
    }

    /** Of a value that F16 holds exactly. The factor moves a float's exponent to F16's bias, subnormals included. */
    private static short halfBits(float value) {
        int bits = Float.floatToRawIntBits(value * 0x1p-112f);
        return (short) (bits >>> 16 & 0x8000 | bits >>> 13 & 0x7FFF);
    }

    Path writeTo(Path folder) throws IOException {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        Files.writeString(folder.resolve("config.json"), gson.toJson(config));
        Files.writeString(folder.resolve("tokenizer.json"), gson.toJson(tokenizer()));
        List<String> names = new ArrayList<>(tensors.keySet());
        if (isLikeLlama3) {
            // The cut falls between the queries and the keys, which the example loads into one buffer.
            int cut = names.indexOf("model.layers.1.self_attn.k_proj.weight");
            writeTensors(folder.resolve("model-00001-of-00002.safetensors"), names.subList(0, cut));
            writeTensors(folder.resolve("model-00002-of-00002.safetensors"), names.subList(cut, names.size()));
        } else {
            writeTensors(folder.resolve("model.safetensors"), names);
        }
        return folder;
    }

    private void writeTensors(Path file, List<String> names) throws IOException {
        Map<String, Object> header = new TreeMap<>(Map.of("__metadata__", Map.of("format", "pt")));
        ByteBuffer data = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        for (String name : names) {
            Tensor tensor = tensors.get(name);
            int start = data.position();
            Arrays.stream(tensor.rows).flatMapToDouble(Arrays::stream).forEach(value -> {
                switch (tensor.type) {
                    case "BF16" -> data.putShort((short) (Float.floatToRawIntBits((float) value) >>> 16));
                    case "F16" -> data.putShort(halfBits((float) value));
                    default -> data.putFloat((float) value);
                }
            });
            header.put(name, Map.of("dtype", tensor.type, "shape", tensor.shape,
                    "data_offsets", List.of(start, data.position())));
        }
        byte[] json = new Gson().toJson(header).getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(json.length).array());
        bytes.write(json);
        bytes.write(data.array(), 0, data.position());
        Files.write(file, bytes.toByteArray());
    }

    /** That of SmolLM2 or of Llama 3, in small. */
    private Map<String, Object> tokenizer() {
        Map<String, Integer> vocabulary = new LinkedHashMap<>();
        for (int value = 0; value < 256; value++) {
            int letter = value <= 32 ? value + 256 : value >= 127 && value <= 160 ? value + 162
                    : value == 173 ? 323 : value;
            vocabulary.put(Character.toString(letter), value);
        }
        MERGES.forEach(pair -> vocabulary.put(pair.replace(" ", ""), vocabulary.size()));
        List<String> markers = isLikeLlama3
                ? List.of("<|begin_of_text|>", "<|eot_id|>", "<|start_header_id|>", "<|end_header_id|>")
                : List.of("<|im_start|>", "<|im_end|>");
        Object splitter = isLikeLlama3
                ? Map.of("type", "Split", "pattern", Map.of("Regex", " ?\\p{L}+|\\p{N}{1,3}"), "behavior", "Isolated")
                : Map.of("type", "Digits", "individual_digits", true);
        return Map.of(
                "added_tokens", IntStream.range(0, markers.size())
                        .mapToObj(i -> Map.of("id", START + i, "content", markers.get(i))).toList(),
                "pre_tokenizer", Map.of("type", "Sequence", "pretokenizers",
                        List.of(splitter, Map.of("type", "ByteLevel", "use_regex", !isLikeLlama3))),
                "model", Map.of("type", "BPE", "vocab", vocabulary, "ignore_merges", isLikeLlama3,
                        "merges", isLikeLlama3 ? MERGES.stream().map(pair -> pair.split(" ")).toList() : MERGES));
    }
}
