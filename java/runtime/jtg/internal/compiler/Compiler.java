package jtg.internal.compiler;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import jtg.internal.classes.ClassDigests;
import jtg.internal.files.NativeFile;

/** A compiler that can be started: the jar's own, or an installed {@code jtg}. Any thread may use it. */
public final class Compiler {
    /** The jar's compiler is for another C library than this system's. */
    public static final class Unsupported extends IOException {
        private static final long serialVersionUID = 1;

        Unsupported(String why) {
            super(why);
        }
    }

    private static final String GLIBC_LOADER = "/lib64/ld-linux-x86-64.so.2";
    private static final Semaphore SLOTS = new Semaphore(Runtime.getRuntime().availableProcessors());
    private static final AtomicInteger DUMPS = new AtomicInteger();

    /** One of the two is null. */
    private final NativeFile own;
    private final String program;

    private Compiler(NativeFile own, String program) {
        this.own = own;
        this.program = program;
    }

    public static Optional<Compiler> inJar() throws IOException {
        return NativeFile.named("jtg-compile").filter(file -> new File(GLIBC_LOADER).exists())
                .map(file -> new Compiler(file, null));
    }

    /** Whether jtg.jar has one, which this jar may not be. */
    public static boolean existsForThisPlatform() {
        return NativeFile.platform().equals("linux-amd64") && new File(GLIBC_LOADER).exists();
    }

    /** A program runs no compiler but its jar's own, unless it is told to. */
    public static Optional<Compiler> atRunTime() throws IOException {
        String command = System.getProperty("jtg.command", "");
        return command.isEmpty() ? inJar() : command.equals("none") ? Optional.empty() : Optional.of(at(command));
    }

    public static Compiler at(String program) {
        return new Compiler(null, program);
    }

    /** The one that was installed with this jar, which suits it best, or else the first on {@code PATH}. */
    public static Optional<Compiler> installed() {
        if (!NativeFile.platform().startsWith("linux-")) {
            return Optional.empty();
        }
        List<File> folders = new ArrayList<>();
        ownJar().ifPresent(jar -> folders.add(jar.resolveSibling("../bin").toFile()));
        for (String folder : System.getenv().getOrDefault("PATH", "").split(":")) {
            folders.add(new File(folder));
        }
        return folders.stream().filter(File::isAbsolute).map(folder -> new File(folder, "jtg"))
                .filter(file -> file.isFile() && file.canExecute()).findFirst().map(file -> at(file.getPath()));
    }

    private static Optional<Path> ownJar() {
        try {
            CodeSource source = Compiler.class.getProtectionDomain().getCodeSource();
            return Optional.ofNullable(source == null ? null : Path.of(source.getLocation().toURI()).toRealPath())
                    .filter(jar -> Files.isRegularFile(jar) && jar.toUri().getScheme().equals("file"));
        } catch (IOException | URISyntaxException | FileSystemNotFoundException notAFile) {
            return Optional.empty();
        }
    }

    /** What compiles the files that follow it. */
    public List<String> command() throws IOException {
        return own == null ? List.of(program, "compile") : List.of(own.use(0, Path::toString));
    }

    /** Differs for a compiler that may give other bundles. */
    public String identity() {
        return own != null ? own.digest()
                : program + " " + new File(new File(program).getParent(), "jtg-compile").lastModified();
    }

    /**
     * Throws if the compiler cannot be run, or crashes. The next call then starts another.
     *
     * @param classes gives the class file for a binary name, or null
     */
    public Compilation compile(String className, CompilerOptions options, Function<String, byte[]> classes)
            throws IOException {
        boolean wantsDigests = options.wantsDigests();
        CompilerProcess.Answer answer = ask(className, options.flags(), new byte[0], classes);
        byte[] bundle = answer.bundle().length == 0 ? null
                : wantsDigests ? ClassDigests.of(className, answer.used(), classes).addTo(answer.bundle())
                : answer.bundle();
        return new Compilation(Optional.ofNullable(bundle), answer.findings(), answer.printed());
    }

    /**
     * The same for one kernel of the class, and the shape of its objects.
     *
     * @param format that of the one module to compile, or empty for the usual ones
     */
    public GraphCompilation compile(String className, byte[] shape, String format, Function<String, byte[]> classes)
            throws IOException {
        List<String> flags = new ArrayList<>();
        if (!format.isEmpty()) {
            flags.add("--modules=" + format);
        }
        if (System.getProperty("jtg.dump") != null) {
            flags.add("--dump=" + Path.of(System.getProperty("jtg.dump"), DUMPS.incrementAndGet() + "-" + className));
        }
        CompilerProcess.Answer answer = ask(className, flags, shape, classes);
        Optional<byte[]> bundle = answer.bundle().length == 0 ? Optional.empty() : Optional.of(answer.bundle());
        return new GraphCompilation(
                new Compilation(bundle, answer.findings(), answer.printed()), answer.requests(), answer.layout());
    }

    private CompilerProcess.Answer ask(String className, List<String> flags, byte[] shape,
            Function<String, byte[]> classes) throws IOException {
        SLOTS.acquireUninterruptibly();
        try {
            CompilerProcess process = WarmCompilers.take(identity());
            if (process == null) {
                process = start();
            }
            CompilerProcess.Answer answer = process.compile(className, flags, shape, classes);
            WarmCompilers.keep(identity(), process);
            return answer;
        } finally {
            SLOTS.release();
        }
    }

    private CompilerProcess start() throws IOException {
        try {
            return own == null ? CompilerProcess.start(program)
                    : own.use(0, file -> CompilerProcess.start(file.toString()));
        } catch (IOException failure) {
            String why = failure.getMessage();
            if (own != null && why.contains("`GLIBC_")) {
                throw new Unsupported("this system's glibc is too old for the compiler");
            }
            throw new IOException(own == null ? "cannot start the compiler '" + program + "': " + why
                    : "cannot start the compiler: " + why + "; " + NativeFile.FOLDER_HELP, failure);
        }
    }
}
