package cpu;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/**
 * Prints a table of kernels on the {@code cpu} back end, beside other ways to run them on the same cores.
 *
 * <p>Usage: {@code Compare [--small | --large] [--odd] [--peers=stream,opencl,fallback] [--threads=1,2,4] [KERNEL...]}.
 * With {@code --threads}, the peers are {@code cpu} itself on so many threads.
 */
public final class Compare {
    private static final double CAP = 10;

    private String scale = "CPU";
    private boolean isRound = true;
    private List<String> peers = List.of("stream", "opencl");
    private List<String> threads = List.of();
    private final List<String> kernels = new ArrayList<>();
    private final Map<String, List<Double>> ratios = new HashMap<>();

    private Compare(String[] words) throws IOException {
        for (String word : words) {
            List<String> values = List.of(word.substring(word.indexOf('=') + 1).split(","));
            switch (word.split("=")[0]) {
                case "--small" -> scale = "SMALL";
                case "--large" -> scale = "GPU";
                case "--odd" -> isRound = false;
                case "--peers" -> peers = values;
                case "--threads" -> peers = threads = values;
                default -> kernels.add(word);
            }
        }
        if (kernels.isEmpty()) {
            try (var names = Compare.class.getResourceAsStream("/kernels.txt")) {
                kernels.addAll(new String(names.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
            }
        }
    }

    public static void main(String[] words) throws IOException, InterruptedException {
        new Compare(words).print();
    }

    private void print() throws IOException, InterruptedException {
        System.out.print("| Kernel | `cpu`, ms |");
        peers.forEach(peer -> System.out.print(" " + peer + ", ms | Ratio |"));
        System.out.println("\n|-|-:|" + "-:|-:|".repeat(peers.size()));
        for (String kernel : kernels) {
            Map<String, Double> seconds = time(kernel, threads.isEmpty() ? peers : List.of(), "");
            for (String count : threads) {
                seconds.put(count, time(kernel, List.of(), count).get("cpu"));
            }
            printRow(kernel, seconds);
        }
        System.out.println();
        for (String peer : peers) {
            List<Double> all = ratios.getOrDefault(peer, List.of());
            System.out.printf("%s: geometric mean %.2f of %d, or %.2f with each counted as at most %.0f; least %.2f%n",
                    peer, mean(all, ratio -> ratio), all.size(), mean(all, ratio -> Math.min(ratio, CAP)), CAP,
                    all.stream().min(Double::compare).orElse(Double.NaN));
        }
    }

    private void printRow(String kernel, Map<String, Double> seconds) {
        double own = seconds.get("cpu");
        System.out.printf("| %s | %.2f |", kernel, 1e3 * own);
        for (String peer : peers) {
            Double theirs = seconds.get(peer);
            System.out.print(theirs == null ? " | |" : String.format(" %.2f | %.2f |", 1e3 * theirs, theirs / own));
            if (theirs != null) {
                ratios.computeIfAbsent(peer, absent -> new ArrayList<>()).add(theirs / own);
            }
        }
        System.out.println();
    }

    private static double mean(List<Double> values, DoubleUnaryOperator counted) {
        return Math.exp(values.stream().mapToDouble(value -> Math.log(counted.applyAsDouble(value))).average()
                .orElse(Double.NaN));
    }

    private Map<String, Double> time(String kernel, List<String> others, String threadCount)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:MaxRAMPercentage=60", "-cp", System.getProperty("java.class.path"), TimeKernel.class.getName(),
                kernel, scale, Boolean.toString(isRound)));
        command.addAll(others);
        command.add("cpu");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        if (!threadCount.isEmpty()) {
            builder.environment().put("JTG_CPU_THREADS", threadCount);
        }
        Process child = builder.start();
        Map<String, Double> seconds = new HashMap<>();
        child.inputReader().lines().map(line -> line.split(" "))
                .forEach(line -> seconds.put(line[0], Double.valueOf(line[1])));
        if (child.waitFor() != 0) {
            throw new IllegalStateException(kernel + " failed");
        }
        return seconds;
    }
}
