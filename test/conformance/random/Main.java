package random;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import random.Batch.Failure;
import random.Batch.Setup;

/** {@code jtg-random}: compares random kernels with the JVM. docs/testing.md is the manual. */
public final class Main {
    private static final int BATCH = 50;

    /** The oracle swaps {@code System.out} while a kernel runs. */
    private final PrintStream out = System.out;
    private final Map<String, String> options;
    private final Setup setup;
    private final Map<String, Integer> counts = new TreeMap<>();
    private final EntryCounts entries = new EntryCounts();
    private volatile boolean failed;

    private Main(Map<String, String> options, Path programs) {
        this.options = options;
        setup = new Setup(Path.of(options.get("--compiler")), programs.resolve("jtg-conformance"),
                List.of(options.get("--backends").split(",")), List.of("O2", "O0"));
    }

    public static void main(String[] arguments) throws Exception {
        Path programs = Path.of(System.getProperty("jtg.programs"));
        Map<String, String> defaults = new TreeMap<>(Map.of("--first", "0", "--count", "100", "--tries", "300",
                "--backends", "cpu,opencl,vulkan", "--failures", "random-failures", "--record", "",
                "--compiler", programs.resolve("jtg-compile").toString()));
        defaults.putAll(Map.of("--jobs", "1", "--digests", "false", "--reach", "", "--reach-faults", ""));
        Map<String, String> options = new HashMap<>(defaults);
        for (String argument : arguments) {
            String[] sides = argument.split("=", 2);
            if (sides.length != 2 || options.replace(sides[0], sides[1]) == null) {
                System.err.println("jtg-random: cannot read '" + argument + "'; the options are " + defaults);
                System.exit(2);
            }
        }
        Main main = new Main(options, programs);
        main.run();
        System.exit(main.failed ? 1 : 0);
    }

    private void run() throws Exception {
        long first = Long.parseLong(options.get("--first"));
        long end = first + Long.parseLong(options.get("--count"));
        ExecutorService jobs = Executors.newFixedThreadPool(Integer.parseInt(options.get("--jobs")));
        List<Future<?>> batches = new ArrayList<>();
        for (long seed = first; seed < end; seed += BATCH) {
            long from = seed;
            batches.add(jobs.submit(() -> {
                trySeeds(from, Math.min(end, from + BATCH));
                return null;
            }));
        }
        try {
            for (Future<?> batch : batches) {
                batch.get();
            }
        } finally {
            jobs.shutdownNow();
        }
        counts.forEach((what, count) -> out.printf("%8d %s%n", count, what));
        entries.print(out);
        require("--reach", EntryCounts.Count::launches);
        require("--reach-faults", EntryCounts.Count::faults);
    }

    private void trySeeds(long first, long end) throws Exception {
        Path scratch = Files.createTempDirectory("jtg-random");
        boolean keep = !options.get("--record").isEmpty();
        Path suite = keep ? Path.of(options.get("--record"), String.valueOf(first)) : scratch;
        try {
            List<Case> cases = Rehearsal.of(LongStream.range(first, end).mapToObj(Families::generate).toList(), true,
                    scratch.resolve("watched")).stream().filter(one -> !one.trials().isEmpty()).toList();
            Batch batch = new Batch(setup, suite);
            batch.record(cases, Boolean.parseBoolean(options.get("--digests")));
            if (!keep) {
                batch.run();
            }
            count(cases, batch);
            out.printf("seeds %d to %d: %d kernels, %d failures%n", first, end - 1, cases.size(),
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

    private synchronized void count(List<Case> cases, Batch batch) {
        counts.merge("kernels", cases.size(), Integer::sum);
        for (Trial trial : cases.stream().flatMap(one -> one.trials().stream()).toList()) {
            counts.merge("launches", 1, Integer::sum);
            counts.merge("launches that fault", trial.faults() ? 1 : 0, Integer::sum);
            counts.merge("launches with aliases", trial.aliases().isEmpty() ? 0 : 1, Integer::sum);
        }
        entries.add(batch.entries);
    }

    /** Fails unless each back end ran the entry points that an option lists. */
    private void require(String option, ToIntFunction<EntryCounts.Count> counted) {
        for (String entry : options.get(option).split(",")) {
            for (String backend : setup.backends()) {
                // It has no schedules.
                boolean hasEntry = !backend.equals("cpu") || List.of("fast", "general").contains(entry);
                if (!entry.isEmpty() && hasEntry && counted.applyAsInt(entries.of(backend, entry)) == 0) {
                    out.printf("%s asks for %s, but %s had no such launch%n", option, entry, backend);
                    failed = true;
                }
            }
        }
    }

    private void report(Failure failure) throws IOException {
        failed = true;
        Path file = Files.createDirectories(Path.of(options.get("--failures")))
                .resolve(failure.subject().name() + ".java");
        Files.writeString(file, failure.subject().source(false));
        out.printf("%s %s at %s:%n%s%n", file,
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
