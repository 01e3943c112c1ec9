package random;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import oracle.Oracle;
import oracle.Oracle.Extent;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Makes a conformance suite of some cases in a folder, and has {@code jtg-conformance} run it. */
final class Batch {
    /** {@code backend} is null where the compiler failed. */
    record Failure(Case subject, String backend, String level, String message) {}

    /** Back ends and levels are as in the names of conformance tests. */
    record Setup(Path compiler, Path runner, List<String> backends, List<String> levels) {
        Setup only(Failure failure) {
            return new Setup(compiler, runner, failure.backend() == null ? backends : List.of(failure.backend()),
                    List.of(failure.level()));
        }
    }

    private static final Map<String, String> MODULES =
            Map.of("cpu", "cpu", "cuda", "ptx", "opencl", "opencl-c", "vulkan", "spir-v");
    private static final int MOST_SECONDS_A_KERNEL = 120;

    private final Setup setup;
    private final Path folder;
    private final List<Case> compiled = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    final EntryCounts entries = new EntryCounts();

    Batch(Setup setup, Path folder) {
        this.setup = setup;
        this.folder = folder;
    }

    void record(List<Case> cases, boolean digests) throws Exception {
        Oracle oracle = new Oracle(digests);
        Path classes = folder.resolve("classes");
        try (URLClassLoader loader = Javac.compile(cases, false, classes)) {
            for (Case one : cases) {
                if (compile(one, classes)) {
                    synchronized (Watch.class) {
                        oracle.add("random", loader.loadClass(one.name()), one.extent());
                    }
                    compiled.add(one);
                }
            }
        }
        oracle.write(folder);
    }

    void run() throws Exception {
        for (String backend : setup.backends()) {
            for (String level : setup.levels()) {
                List<Case> cases = compiled.stream().filter(one -> levels(one).contains(level)).toList();
                if (!cases.isEmpty()) {
                    run(cases, backend, level);
                }
            }
        }
    }

    private List<String> levels(Case one) {
        return setup.levels().stream().filter(level -> level.equals("O2") || one.extent() == Extent.BOTH_LEVELS)
                .toList();
    }

    private boolean compile(Case one, Path classes) throws IOException, InterruptedException {
        String modules = setup.backends().stream().map(MODULES::get).collect(Collectors.joining(","));
        for (String level : levels(one)) {
            boolean optimized = level.equals("O2");
            List<Object> command = new ArrayList<>(List.of(setup.compiler(), classes.resolve(one.name() + ".class"),
                    "--class-path", classes, "--modules=" + modules, "--validation=off",
                    "-o", folder.resolve(one.name() + (optimized ? "" : "-O0") + ".jtgb")));
            command.addAll(optimized ? List.of() : List.of("-O0"));
            // The generator keeps to the language, so a refusal is a failure too.
            if (execute(command, 1) != 0) {
                failures.add(new Failure(one, null, level, log()));
                return false;
            }
        }
        return true;
    }

    private void run(List<Case> cases, String backend, String level) throws Exception {
        Path report = folder.resolve("report.xml");
        Files.deleteIfExists(report);
        String filter = cases.stream().map(one -> backend + "/" + level + "/random." + one.name() + "_*")
                .collect(Collectors.joining(":"));
        execute(List.of(setup.runner(), "--suite", folder, "--expect", backend, "--gtest_filter=" + filter,
                "--count-entries", "--gtest_brief", "--gtest_output=xml:" + report), cases.size());
        if (Files.exists(report)) {
            Element all = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile())
                    .getDocumentElement();
            List<Element> tests = named(all, "testcase");
            if (tests.size() != cases.size()) {
                throw new IllegalStateException("the runner left out some kernels:\n" + log());
            }
            entries.read(log());
            IntStream.range(0, cases.size()).forEach(i -> read(tests.get(i), cases.get(i), backend, level));
        } else if (cases.size() == 1) {
            failures.add(new Failure(cases.get(0), backend, level, "the runner crashed or hung:\n" + log()));
        } else {
            run(cases.subList(0, cases.size() / 2), backend, level);
            run(cases.subList(cases.size() / 2, cases.size()), backend, level);
        }
    }

    private void read(Element test, Case one, String backend, String level) {
        named(test, "failure").stream().limit(1)
                .forEach(failure -> failures.add(new Failure(one, backend, level, failure.getTextContent())));
    }

    private static List<Element> named(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
    }

    private int execute(List<Object> command, int kernels) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command.stream().map(Object::toString).toList())
                .redirectErrorStream(true).redirectOutput(folder.resolve("log.txt").toFile());
        // No kernel is built twice, so the drivers' caches would only fill the disk.
        builder.environment().putAll(Map.of("JTG_CACHE", "off", "MESA_SHADER_CACHE_DISABLE", "true",
                "CUDA_CACHE_DISABLE", "1", "POCL_CACHE_DIR", folder.resolve("pocl").toString()));
        Process process = builder.start();
        if (!process.waitFor(MOST_SECONDS_A_KERNEL + 10L * kernels, TimeUnit.SECONDS)) {
            process.destroyForcibly();
        }
        return process.waitFor();
    }

    private String log() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("log.txt")), StandardCharsets.UTF_8);
    }
}
