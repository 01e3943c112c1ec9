package random;

import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** How many launches ran through each entry point, summed from {@code jtg-conformance --count-entries}. */
final class EntryCounts {
    record Count(int launches, int faults) {
        Count plus(Count other) {
            return new Count(launches + other.launches, faults + other.faults);
        }
    }

    private static final Pattern LINE = Pattern.compile("(\\d+) launches ran on (\\S+), and (\\d+) of them faulted");

    /** By names such as {@code vulkan/O2/wide}. */
    private final Map<String, Count> counts = new TreeMap<>();

    void read(String log) {
        LINE.matcher(log).results().forEach(line -> counts.merge(line.group(2),
                new Count(Integer.parseInt(line.group(1)), Integer.parseInt(line.group(3))), Count::plus));
    }

    void add(EntryCounts other) {
        other.counts.forEach((entry, count) -> counts.merge(entry, count, Count::plus));
    }

    Count of(String backend, String entry) {
        return counts.getOrDefault(backend + "/O2/" + entry, new Count(0, 0));
    }

    void print(PrintStream out) {
        counts.forEach((entry, count) -> out.printf("%8d launches ran on %s, and %d of them faulted%n",
                count.launches, entry, count.faults));
    }
}
