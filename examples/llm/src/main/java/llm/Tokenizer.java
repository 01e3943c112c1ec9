package llm;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Byte-level BPE, as a tokenizer.json describes it. Its tokens spell each byte as a printable character. */
final class Tokenizer {
    private static final String WORDS =
            "'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+|\\s+(?!\\S)|\\s+";
    private static final String LETTER_OF_BYTE = lettersOfBytes();

    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<Integer, String> spellings = new HashMap<>();
    private final Map<String, Integer> markers = new HashMap<>();
    /** By the two tokens, with a space between. */
    private final Map<String, Integer> mergeRanks = new HashMap<>();
    private final List<Pattern> splitters = new ArrayList<>();
    private final boolean takesWholeWords;

    static Tokenizer read(Path folder, int vocabulary) {
        return ModelException.fromJson(folder.resolve("tokenizer.json"), json -> new Tokenizer(json, vocabulary));
    }

    private Tokenizer(JsonObject json, int vocabulary) {
        if (json.get("normalizer") instanceof JsonObject || !(json.get("pre_tokenizer") instanceof JsonObject steps)) {
            throw new IllegalArgumentException("only a byte-level BPE tokenizer without a normalizer can be read");
        }
        addSplitters(steps);
        JsonObject model = json.getAsJsonObject("model");
        takesWholeWords = model.has("ignore_merges") && model.get("ignore_merges").getAsBoolean();
        model.getAsJsonObject("vocab").asMap().forEach((token, id) -> ids.put(token, id.getAsInt()));
        ids.forEach((token, id) -> spellings.put(id, token));
        for (JsonElement pair : model.getAsJsonArray("merges")) {
            mergeRanks.put(pair.isJsonArray() ? pair.getAsJsonArray().get(0).getAsString() + " "
                    + pair.getAsJsonArray().get(1).getAsString() : pair.getAsString(), mergeRanks.size());
        }
        for (JsonElement added : json.getAsJsonArray("added_tokens")) {
            JsonObject token = added.getAsJsonObject();
            markers.put(token.get("content").getAsString(), token.get("id").getAsInt());
        }
        if (Stream.concat(ids.values().stream(), markers.values().stream()).anyMatch(id -> id >= vocabulary)) {
            throw new IllegalArgumentException("it has more tokens than the " + vocabulary + " of config.json");
        }
    }

    private static String lettersOfBytes() {
        StringBuilder letters = new StringBuilder();
        for (int value = 0, spare = 256; value < 256; value++) {
            boolean isPrintable = value > ' ' && value <= '~' || value > 0xA0 && value != 0xAD;
            letters.append((char) (isPrintable ? value : spare++));
        }
        return letters.toString();
    }

    private void addSplitters(JsonObject step) {
        String type = step.get("type").getAsString();
        switch (type) {
            case "Sequence" -> step.getAsJsonArray("pretokenizers").forEach(each -> addSplitters((JsonObject) each));
            case "Digits" -> addSplitter(step.get("individual_digits").getAsBoolean() ? "\\p{N}" : "\\p{N}+");
            case "Split" -> addSplitter(step.getAsJsonObject("pattern").get("Regex").getAsString());
            case "ByteLevel" -> addSplitter(step.get("use_regex").getAsBoolean() ? WORDS : "(?s).+");
            default -> throw new IllegalArgumentException("it splits text by " + type + ", and is not byte-level");
        }
    }

    private void addSplitter(String regex) {
        splitters.add(Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS));
    }

    /** A user's message, and the start of the reply. What looks like a marker in the message stays text. */
    int[] question(String message) {
        if (markers.containsKey("<|im_start|>")) {
            return markedUp("", "<|im_start|>", "user\n" + message, "<|im_end|>", "\n", "<|im_start|>", "assistant\n");
        }
        if (markers.containsKey("<|start_header_id|>")) {
            return markedUp("", "<|begin_of_text|>", "", "<|start_header_id|>", "user", "<|end_header_id|>",
                    "\n\n" + message, "<|eot_id|>", "", "<|start_header_id|>", "assistant", "<|end_header_id|>",
                    "\n\n");
        }
        return encode(message).toArray();
    }

    /** Texts and markers take turns. */
    private int[] markedUp(String... parts) {
        return IntStream.range(0, parts.length)
                .flatMap(i -> i % 2 == 0 ? encode(parts[i]) : IntStream.of(markers.get(parts[i]))).toArray();
    }

    IntStream encode(String text) {
        Stream<String> words = Stream.of(text);
        for (Pattern splitter : splitters) {
            words = words.flatMap(part -> split(part, splitter));
        }
        // A tokenizer may lack the bytes that its corpus did.
        return words.flatMap(this::merge).filter(ids::containsKey).mapToInt(ids::get);
    }

    /** The matches, and what lies between them. */
    private static Stream<String> split(String text, Pattern splitter) {
        List<String> parts = new ArrayList<>();
        int done = 0;
        for (Matcher match = splitter.matcher(text); match.find(); done = match.end()) {
            parts.addAll(List.of(text.substring(done, match.start()), match.group()));
        }
        parts.add(text.substring(done));
        return parts.stream().filter(part -> !part.isEmpty());
    }

    private Stream<String> merge(String word) {
        List<String> tokens = new ArrayList<>();
        for (byte value : word.getBytes(StandardCharsets.UTF_8)) {
            tokens.add(String.valueOf(LETTER_OF_BYTE.charAt(value & 255)));
        }
        if (takesWholeWords && ids.containsKey(String.join("", tokens))) {
            return Stream.of(String.join("", tokens));
        }
        while (true) {
            int best = -1;
            for (int i = 0, bestRank = Integer.MAX_VALUE; i + 1 < tokens.size(); i++) {
                int rank = mergeRanks.getOrDefault(tokens.get(i) + " " + tokens.get(i + 1), Integer.MAX_VALUE);
                best = rank < bestRank ? i : best;
                bestRank = Math.min(rank, bestRank);
            }
            if (best < 0) {
                return tokens.stream();
            }
            tokens.set(best, tokens.get(best) + tokens.remove(best + 1));
        }
    }

    /** Any marker ends a reply. */
    boolean isText(int token) {
        return spellings.containsKey(token) && !markers.containsValue(token);
    }

    /** A part of the text in UTF-8, which may end within a character. */
    byte[] bytesOf(int token) {
        String spelling = spellings.get(token);
        byte[] bytes = new byte[spelling.length()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) LETTER_OF_BYTE.indexOf(spelling.charAt(i));
        }
        return bytes;
    }
}
