package jtg.internal.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Those of javac's {@code -A} options that decide what a bundle holds, or whether there is one. */
public final class CompilerOptions {
    private static final String DIGESTS = "jtg.digests";
    private static final String PLUGIN = "jtg.plugin";
    private static final Map<String, String> FLAGS = Map.of(
            "jtg.modules", "--modules",
            PLUGIN, "--plugin",
            "jtg.cudaArch", "--cuda-arch",
            "jtg.irValidation", "--validation",
            "jtg.irValidationDiagnostics", "--validation-diagnostics");

    private final SortedMap<String, String> values = new TreeMap<>();

    /** Leaves out any others. */
    public CompilerOptions(Map<String, String> options) {
        for (String name : names()) {
            if (options.get(name) != null) {
                values.put(name, options.get(name));
            }
        }
    }

    public static Set<String> names() {
        Set<String> all = new HashSet<>(FLAGS.keySet());
        all.add(DIGESTS);
        return all;
    }

    /** The inverse of {@link #toString}. */
    public static CompilerOptions parse(String text) {
        Map<String, String> options = new TreeMap<>();
        text.lines().map(line -> line.split("=", 2)).filter(pair -> pair.length == 2)
                .forEach(pair -> options.put(pair[0], pair[1]));
        return new CompilerOptions(options);
    }

    public Optional<String> plugin() {
        return Optional.ofNullable(values.get(PLUGIN));
    }

    boolean wantsDigests() throws IOException {
        String choice = values.getOrDefault(DIGESTS, "true");
        if (!choice.equals("true") && !choice.equals("false")) {
            throw new IOException("-A" + DIGESTS + " must be true or false");
        }
        return choice.equals("true");
    }

    /** The same with digests, which tell when a bundle in the cache is stale. */
    public CompilerOptions withDigests() {
        CompilerOptions copy = new CompilerOptions(values);
        copy.values.remove(DIGESTS);
        return copy;
    }

    List<String> flags() {
        List<String> flags = new ArrayList<>();
        values.forEach((name, value) -> {
            if (FLAGS.containsKey(name)) {
                flags.add(FLAGS.get(name) + "=" + value);
            }
        });
        return flags;
    }

    /** A line for each, and so empty for the defaults. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        values.forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
        return text.toString();
    }
}
