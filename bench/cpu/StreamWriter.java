package cpu;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes each kernel again as a parallel stream, in a class {@code NameStream}. A kernel with barriers has none.
 *
 * <p>Usage: {@code StreamWriter OUTPUT Kernel.java...}
 */
public final class StreamWriter {
    private static final Pattern KERNEL =
            Pattern.compile("@jtg.api.annotations.GPU\\s+public static void kernel\\(([^)]*)\\)");

    /** A grid of several dimensions has a plain loop along one of the first two, which the JIT compiler likes best. */
    private static final String METHODS = """
            public static void flat(int size0, int size1, int size2, PARAMETERS) {
                    java.util.stream.IntStream.range(0, size0).parallel().forEach(i -> item(i, 0, 0, size0, NAMES));
                }

                public static void along0(int size0, int size1, int size2, PARAMETERS) {
                    java.util.stream.IntStream.range(0, size1 * size2).parallel().forEach(line -> {
                        for (int i = 0, id1 = line % size1, id2 = line / size1; i < size0; i++) {
                            item(i, id1, id2, size0, NAMES);
                        }
                    });
                }

                public static void along1(int size0, int size1, int size2, PARAMETERS) {
                    java.util.stream.IntStream.range(0, size0 * size2).parallel().forEach(line -> {
                        for (int i = 0, id0 = line % size0, id2 = line / size0; i < size1; i++) {
                            item(id0, i, id2, size0, NAMES);
                        }
                    });
                }

                private static void item(int id0, int id1, int id2, int size0, PARAMETERS)""";

    private StreamWriter() {}

    public static void main(String[] arguments) throws IOException {
        for (String file : List.of(arguments).subList(1, arguments.length)) {
            String name = Path.of(file).getFileName().toString().replace(".java", "");
            String source = Files.readString(Path.of(file));
            if (!source.contains("GPU.barrier")) {
                Files.writeString(Path.of(arguments[0], name + "Stream.java"), asStream(name, source));
            }
        }
    }

    private static String asStream(String name, String source) {
        Matcher kernel = KERNEL.matcher(source);
        if (!kernel.find()) {
            throw new IllegalArgumentException(name + " has no method 'kernel'");
        }
        String parameters = kernel.group(1).replaceAll("@\\w+", "");
        String names = Stream.of(parameters.split(",")).map(each -> each.strip().replaceAll(".*\\s", ""))
                .collect(Collectors.joining(", "));
        return kernel.replaceFirst(METHODS.replace("PARAMETERS", parameters).replace("NAMES", names))
                .replaceAll("\\b" + name + "\\b", name + "Stream")
                .replaceAll("GPU\\.get_global_id\\((\\d)\\)", "id$1")
                .replace("GPU.get_global_size(0)", "size0")
                .replace("GPU.atomic_", "cpu.Atomics.");
    }
}
