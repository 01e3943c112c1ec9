package llm;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;

/**
 * The shape of a model.
 *
 * @param sharedHeads those of the keys, and of the values
 * @param frequency gives RoPE's angle for each position, from a pair's place in its head as a fraction
 */
record Config(int layers, int width, int hiddenWidth, int heads, int sharedHeads, int headSize, int vocabulary,
        boolean tiesEmbedding, float epsilon, DoubleUnaryOperator frequency) {

    static Config read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new ModelException(folder, "there is no such folder");
        }
        return ModelException.fromJson(folder.resolve("config.json"), json -> {
            require(text(json, "model_type", "").equals("llama"), "its model_type is not llama");
            require(text(json, "hidden_act", "silu").equals("silu"), "its hidden_act is not silu");
            require(!flag(json, "attention_bias") && !flag(json, "mlp_bias"), "its layers have biases");
            int width = size(json, "hidden_size", 0);
            int heads = size(json, "num_attention_heads", 0);
            int sharedHeads = size(json, "num_key_value_heads", heads);
            int headSize = size(json, "head_dim", width / heads);
            require(heads % sharedHeads == 0 && headSize % 2 == 0, "its heads do not fit together");
            int hiddenWidth = size(json, "intermediate_size", 0);
            int vocabulary = size(json, "vocab_size", 0);
            long mostRows = Math.max(Math.max(hiddenWidth, vocabulary), (heads + 2L * sharedHeads) * headSize);
            require(mostRows * width <= Integer.MAX_VALUE,
                    "a matrix of " + mostRows + " by " + width + " is too large");
            return new Config(size(json, "num_hidden_layers", 0), width, hiddenWidth, heads, sharedHeads, headSize,
                    vocabulary, flag(json, "tie_word_embeddings"), (float) number(json, "rms_norm_eps", 1e-6),
                    frequencyIn(json));
        });
    }

    private static DoubleUnaryOperator frequencyIn(JsonObject json) {
        JsonObject rope = json.get("rope_parameters") instanceof JsonObject newer ? newer
                : json.get("rope_scaling") instanceof JsonObject older ? older : new JsonObject();
        double base = number(rope, "rope_theta", number(json, "rope_theta", 10000));
        DoubleUnaryOperator plain = place -> Math.pow(base, -place);
        String kind = text(rope, "rope_type", text(rope, "type", "default"));
        if (kind.equals("default")) {
            return plain;
        }
        require(kind.equals("llama3"), "its rope_type is " + kind + ", and not llama3");
        // Pairs that turned only a few times in the context of the first training are slowed down.
        double trained = size(rope, "original_max_position_embeddings", 0);
        double few = number(rope, "low_freq_factor", 1);
        double many = number(rope, "high_freq_factor", 4);
        double slowing = number(rope, "factor", 1);
        return plain.andThen(angle -> {
            double kept = Math.max(0, Math.min((trained * angle / (2 * Math.PI) - few) / (many - few), 1));
            return kept * angle + (1 - kept) * angle / slowing;
        });
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }

    private static String text(JsonObject json, String key, String absent) {
        JsonElement value = json.get(key);
        return value == null || value.isJsonNull() ? absent : value.getAsString();
    }

    private static boolean flag(JsonObject json, String key) {
        return Boolean.parseBoolean(text(json, key, "false"));
    }

    private static double number(JsonObject json, String key, double absent) {
        return Double.parseDouble(text(json, key, Double.toString(absent)));
    }

    private static int size(JsonObject json, String key, int absent) {
        double size = number(json, key, absent);
        require(size >= 1 && size <= 1 << 20 && size % 1 == 0, "it needs a " + key + " from 1 to " + (1 << 20));
        return (int) size;
    }

    int queryWidth() {
        return heads * headSize;
    }

    int sharedWidth() {
        return sharedHeads * headSize;
    }

    /** For each position: the cosine for each pair of a head, and then the sines. */
    float[] rotations(int positions) {
        int half = headSize / 2;
        float[] table = new float[positions * headSize];
        for (int position = 0; position < positions; position++) {
            for (int i = 0; i < half; i++) {
                double angle = position * frequency.applyAsDouble((double) i / half);
                table[position * headSize + i] = (float) Math.cos(angle);
                table[position * headSize + half + i] = (float) Math.sin(angle);
            }
        }
        return table;
    }
}
