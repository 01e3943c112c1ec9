package jtg.javac;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import jtg.internal.compiler.Compilation;
import jtg.internal.compiler.Compiler;
import jtg.internal.compiler.CompilerOptions;
import jtg.internal.compiler.Finding;
import jtg.internal.files.NativeFile;
import jtg.internal.files.Sha256;

/** Compiles one class at a time, and passes the findings on to javac. */
final class BundleCompiler {
    private static final String COMMAND = "jtg.command";
    private static final String REPORT = "jtg.irValidationReport";

    final CompilerOptions options;
    private final ProcessingEnvironment environment;
    private final Sources sources;
    /** A helper that several classes use is reported once. */
    private final Set<Finding> reported = new HashSet<>();
    private final FindingsReport report = new FindingsReport();
    private Optional<Compiler> compiler;
    private String whyAbsent = "this jar has no compiler for " + NativeFile.platform();

    BundleCompiler(ProcessingEnvironment environment, Sources sources) {
        this.environment = environment;
        this.sources = sources;
        options = new CompilerOptions(environment.getOptions());
    }

    static Set<String> optionNames() {
        Set<String> all = CompilerOptions.names();
        all.addAll(List.of(COMMAND, REPORT));
        return all;
    }

    /** Empty while there is a compiler. */
    Optional<String> whyAbsent() throws IOException {
        return compiler().isPresent() ? Optional.empty() : Optional.of(whyAbsent);
    }

    private Optional<Compiler> compiler() throws IOException {
        if (compiler == null) {
            compiler = choose(environment.getOptions().get(COMMAND));
        }
        return compiler;
    }

    private Optional<Compiler> choose(String command) throws IOException {
        if ("none".equals(command)) {
            whyAbsent = "-A" + COMMAND + " is none";
            return Optional.empty();
        }
        if (command != null) {
            return Optional.of(Compiler.at(command));
        }
        Optional<Compiler> own = Compiler.inJar();
        if (own.isPresent() && options.plugin().isPresent()) {
            return Optional.of(Compiler.installed().orElseThrow(() -> new IOException(
                    "a plug-in needs jtg's full install; put its jtg on PATH, or name it with -A" + COMMAND
                    + "=FILE")));
        }
        return own.or(Compiler::installed);
    }

    String fingerprint(SortedMap<String, byte[]> classes) throws IOException {
        return Sha256.of(compiler().map(Compiler::identity).orElse("") + "\n" + options
                + options.plugin().map(file -> new File(file).lastModified()).orElse(0L), classes.values()) + "\n";
    }

    /** Gives nothing if a kernel is refused, or there is no compiler. */
    Optional<byte[]> compile(String name, Map<String, byte[]> classes) throws IOException {
        if (compiler().isEmpty()) {
            return Optional.empty();
        }
        Compilation compilation;
        try {
            compilation = compiler.get().compile(name, options, classes::get);
        } catch (Compiler.Unsupported tooOld) {
            compiler = Optional.empty();
            whyAbsent = tooOld.getMessage();
            return Optional.empty();
        }
        for (Finding finding : compilation.findings()) {
            if (finding.isShown() && reported.add(finding)) {
                sources.report(finding, classes.keySet());
            }
        }
        if (!compilation.printed().isEmpty()) {
            environment.getMessager().printMessage(Diagnostic.Kind.NOTE, compilation.printed());
        }
        report.add(compilation.findings());
        return compilation.bundle();
    }

    /** Writes the findings of all the classes that were compiled, if the options ask for it. */
    void writeReport() throws IOException {
        if (environment.getOptions().get(REPORT) != null) {
            report.write(Path.of(environment.getOptions().get(REPORT)));
        }
    }
}
