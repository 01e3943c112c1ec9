package random;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import random.Batch.Failure;
import random.Batch.Setup;

/** {@code jtg-random}: compares random kernels with the JVM. docs/testing.md is the manual. */
public final class Main {
    private static final int BATCH = 50;

    private final Map<String, String> options;
    private final Setup setup;
    private final Map<String, Integer> counts = new TreeMap<>();
    private boolean failed;

    private Main(Map<String, String> options, Path programs) {
        this.options = options;
        setup = new Setup(Path.of(options.get("--compiler")), programs.resolve("jtg-conformance"),
                List.of(options.get("--backends").split(",")), List.of("O2", "O0"));
    }

    public static void main(String[] arguments) throws Exception {
        Path programs = Path.of(System.getProperty("jtg.programs"));
        Map<String, String> defaults = new TreeMap<>(Map.of("--first", "0", "--count", "100", "--tries", "300",
                "--backends", "opencl,vulkan", "--failures", "random-failures", "--record", "",
                "--compiler", programs.resolve("jtg-compile").toString()));
        Map<String, String> options = new HashMap<>(defaults);
        for (String argument : arguments) {
            String[] sides = argument.split("=", 2);
            if (sides.length != 2 || options.replace(sides[0], sides[1]) == null) {
                System.err.println("jtg-random: cannot read '" + argument + "'; the options are " + defaults);
                System.exit(2);
            }
        }
        Main main = new Main(options, programs);
        long first = Long.parseLong(options.get("--first"));
        long end = first + Long.parseLong(options.get("--count"));
        for (long seed = first; seed < end; seed += BATCH) {
            main.trySeeds(seed, Math.min(end, seed + BATCH));
        }
        main.counts.forEach((what, count) -> System.out.printf("%8d %s%n", count, what));
        System.exit(main.failed ? 1 : 0);
    }

    private void trySeeds(long first, long end) throws Exception {
        Path scratch = Files.createTempDirectory("jtg-random");
        boolean keep = !options.get("--record").isEmpty();
        Path suite = keep ? Path.of(options.get("--record"), String.valueOf(first)) : scratch;
        try {
            List<Case> cases = Rehearsal.of(LongStream.range(first, end).mapToObj(Shapes::generate).toList(), true,
                    scratch.resolve("watched")).stream().filter(one -> !one.trials().isEmpty()).toList();
            Batch batch = new Batch(setup, suite);
            batch.record(cases);
            if (!keep) {
                batch.run();
            }
            count(cases, batch);
            System.out.printf("seeds %d to %d: %d kernels, %d failures%n", first, end - 1, cases.size(),
                    batch.failures.size());
            Map<String, Failure> firsts = new TreeMap<>();
            batch.failures.forEach(failure -> firsts.putIfAbsent(failure.subject().name(), failure));
            for (Failure failure : firsts.values()) {
                report(Shrinker.shrink(failure, setup, Integer.parseInt(options.get("--tries")),
                        scratch.resolve("shrunk")));
            }
        } finally {
            remove(scratch);
        }
    }

    private void count(List<Case> cases, Batch batch) {
        counts.merge("kernels", cases.size(), Integer::sum);
        for (Trial trial : cases.stream().flatMap(one -> one.trials().stream()).toList()) {
            counts.merge("launches", 1, Integer::sum);
            counts.merge("launches that fault", trial.faults() ? 1 : 0, Integer::sum);
            counts.merge("launches with aliases", trial.aliases().isEmpty() ? 0 : 1, Integer::sum);
        }
        batch.entries.forEach((entry, kernels) -> counts.merge("kernels ran on " + entry, kernels, Integer::sum));
    }

    private void report(Failure failure) throws IOException {
        failed = true;
        Path file = Files.createDirectories(Path.of(options.get("--failures")))
                .resolve(failure.subject().name() + ".java");
        Files.writeString(file, failure.subject().source(false));
        System.out.printf("%s %s at %s:%n%s%n", file,
                failure.backend() == null ? "does not compile" : "fails on " + failure.backend(), failure.level(),
                failure.message().indent(4));
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
