package jtg.javac;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.Diagnostic;
import jtg.internal.classes.ClassDigests;

/** Runs {@code jtg compile} on one class, and passes what it says on to javac. */
final class CompilerCommand {
    private static final String COMMAND = "jtg.command";
    private static final String DIGESTS = "jtg.digests";
    private static final String PLUGIN = "jtg.plugin";
    private static final String REPORT = "jtg.irValidationReport";
    private static final Map<String, String> FLAGS = new TreeMap<>(Map.of(
            "jtg.modules", "--modules",
            PLUGIN, "--plugin",
            "jtg.cudaArch", "--cuda-arch",
            "jtg.irValidation", "--validation",
            "jtg.irValidationDiagnostics", "--validation-diagnostics"));
    private static final Pattern FINDING = Pattern.compile("(?s)(.*?: )(error|warning|remark): (.*)");
    private static final Pattern REPORT_KEY = Pattern.compile("finding\\.(\\d+)(\\..*)");

    private final Map<String, String> options;
    private final List<String> flags = new ArrayList<>();
    /** A helper that several classes use is reported once. */
    private final Set<String> reported = new HashSet<>();
    private final Properties report = new Properties();
    private int findings;

    CompilerCommand(Map<String, String> options) {
        this.options = options;
        FLAGS.forEach((option, flag) -> {
            if (options.get(option) != null) {
                flags.add(flag + "=" + options.get(option));
            }
        });
    }

    static Set<String> options() {
        Set<String> all = new HashSet<>(FLAGS.keySet());
        all.addAll(List.of(COMMAND, DIGESTS, REPORT));
        return all;
    }

    String fingerprint(SortedMap<String, byte[]> classes) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update((flags + " " + options.get(DIGESTS)).getBytes(StandardCharsets.UTF_8));
            if (options.get(PLUGIN) != null) {
                digest.update(ByteBuffer.allocate(Long.BYTES).putLong(0, new File(options.get(PLUGIN)).lastModified()));
            }
            classes.values().forEach(digest::update);
            return "1 " + HexFormat.of().formatHex(digest.digest()) + "\n";
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Gives whether it wrote the bundle. */
    boolean compile(String name, Map<String, byte[]> classes, Path bundle, Sources sources) throws IOException {
        Path scratch = Files.createTempDirectory("jtg");
        Path input = scratch.resolve("kernels.jar");
        Path classPath = scratch.resolve("classes.jar");
        Path findingsFile = scratch.resolve("findings.properties");
        Path usedFile = scratch.resolve("used.txt");
        Path output = scratch.resolve("kernels.jtgb");
        try {
            writeJar(input, Map.of(name, classes.get(name)));
            writeJar(classPath, classes);
            List<String> words = new ArrayList<>(List.of(program(), "compile", input.toString(),
                    "--class-path=" + classPath, "--validation-report=" + findingsFile, "--used-classes=" + usedFile,
                    "-o", output.toString()));
            words.addAll(flags);
            Process process = start(words);
            String messages = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            int status = process.onExit().join().exitValue();
            if (!report(messages, classes.keySet(), sources) && status != 0) {
                throw new IOException("the compiler ended with status " + status + " on " + name);
            }
            addToReport(findingsFile);
            if (status == 0) {
                byte[] bytes = Files.readAllBytes(output);
                WholeFile.write(bundle, wantsDigests()
                        ? ClassDigests.of(name, Files.readAllLines(usedFile), classes).addTo(bytes) : bytes);
            }
            return status == 0;
        } finally {
            for (Path file : List.of(input, classPath, findingsFile, usedFile, output, scratch)) {
                Files.deleteIfExists(file);
            }
        }
    }

    private boolean wantsDigests() throws IOException {
        String choice = options.getOrDefault(DIGESTS, "true");
        if (!"true".equals(choice) && !"false".equals(choice)) {
            throw new IOException("-A" + DIGESTS + " must be true or false");
        }
        return choice.equals("true");
    }

    /** The compiler that was installed with this jar suits it best. */
    private String program() throws IOException {
        if (options.get(COMMAND) != null) {
            return options.get(COMMAND);
        }
        try {
            Path jar = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
            Path sibling = jar.toRealPath().resolveSibling("../bin/jtg");
            return Files.isExecutable(sibling) ? sibling.toString() : "jtg";
        } catch (URISyntaxException malformed) {
            throw new IOException(malformed);
        }
    }

    private static Process start(List<String> words) throws IOException {
        try {
            return new ProcessBuilder(words).redirectErrorStream(true).start();
        } catch (IOException failure) {
            throw new IOException("cannot start the compiler '" + words.get(0)
                    + "'; put jtg on PATH, or name it with -A" + COMMAND + "=FILE", failure);
        }
    }

    private static void writeJar(Path file, Map<String, byte[]> classes) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(ClassFolder.pathOf(entry.getKey()).toString()));
                jar.write(entry.getValue());
            }
        }
    }

    /** A finding is a line and the indented ones after it. Gives whether any is an error. */
    private boolean report(String output, Set<String> classes, Sources sources) {
        boolean failed = false;
        for (String text : output.isBlank() ? new String[0] : output.strip().split("\n(?=\\S)")) {
            Matcher finding = FINDING.matcher(text);
            boolean known = finding.matches();
            Diagnostic.Kind kind = switch (known ? finding.group(2) : "") {
                case "error" -> Diagnostic.Kind.ERROR;
                case "warning" -> Diagnostic.Kind.WARNING;
                default -> Diagnostic.Kind.NOTE;
            };
            failed |= kind == Diagnostic.Kind.ERROR;
            if (reported.add(text)) {
                sources.report(kind, known ? finding.group(1) : "", known ? finding.group(3) : text, classes);
            }
        }
        return failed;
    }

    private void addToReport(Path file) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        Properties part = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            part.load(in);
        }
        for (String key : part.stringPropertyNames()) {
            report.put(REPORT_KEY.matcher(key).replaceFirst(
                    match -> "finding." + (findings + Integer.parseInt(match.group(1))) + "$2"), part.get(key));
        }
        findings += Integer.parseInt(part.getProperty("findings"));
        report.put("findings", Integer.toString(findings));
    }

    /** Writes the findings of all the classes that were compiled, if the options ask for it. */
    void writeReport() throws IOException {
        if (options.get(REPORT) != null && !report.isEmpty()) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            report.store(text, null);
            WholeFile.write(Path.of(options.get(REPORT)), text.toByteArray());
        }
    }
}
