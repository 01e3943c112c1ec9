package jtg.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jtg.internal.classes.LoadedClasses;
import jtg.internal.classes.OriginalName;
import jtg.internal.compiler.Compilation;
import jtg.internal.compiler.Compiler;
import jtg.internal.compiler.CompilerOptions;
import jtg.internal.compiler.Finding;
import jtg.internal.files.PrivateFolder;
import jtg.internal.files.Sha256;
import jtg.internal.files.WholeFile;
import jtg.runtime.GpuRuntimeBundleException;

/** Compiles a class of the running program whose bundle is missing or stale, and keeps the result in the cache. */
final class LateCompilation {
    private static final long MOST_CACHED_BYTES = 256 << 20;
    /** Threads that call a kernel at once wait for one compilation. */
    private static final ClassValue<LateCompilation> OF_CLASS = new ClassValue<>() {
        @Override
        protected LateCompilation computeValue(Class<?> owner) {
            return new LateCompilation(owner);
        }
    };

    private final Class<?> owner;
    private ClassBundle bundle;
    /** The compiler would give it again. */
    private String refusal;

    private LateCompilation(Class<?> owner) {
        this.owner = owner;
    }

    /** Throws {@code reason} if there is no compiler. */
    static ClassBundle of(Class<?> owner, GpuRuntimeBundleException reason) {
        try {
            return OF_CLASS.get(owner).get(compiler().orElseThrow(() -> reason), reason);
        } catch (Compiler.Unsupported absent) {
            throw reason;
        } catch (IOException failure) {
            throw ClassBundle.refuse("compiler-failed", reason.summary() + "; and " + failure.getMessage(),
                    reason.help());
        }
    }

    /** A program runs no compiler but its jar's own, unless it is told to. */
    private static Optional<Compiler> compiler() throws IOException {
        String command = System.getProperty("jtg.command", "");
        return command.isEmpty() ? Compiler.inJar()
                : command.equals("none") ? Optional.empty() : Optional.of(Compiler.at(command));
    }

    /** Why some kernels that the loader sees can have no bundle, if that is so. */
    static Optional<GpuRuntimeBundleException> whyImpossible(ClassLoader loader) {
        try {
            return loader == null || loader.getResource(Resources.UNCOMPILED) == null || compiler().isPresent()
                    ? Optional.empty() : Optional.of(ClassBundle.refuse("bundle-unreadable",
                            "javac had no compiler for the kernels of " + loader.getResource(Resources.UNCOMPILED)
                            + ", and this program has none", "build on x86-64 Linux, or run there with jtg.jar"));
        } catch (IOException damaged) {
            return Optional.of(ClassBundle.refuse("compiler-failed", damaged.getMessage(), ""));
        }
    }

    private synchronized ClassBundle get(Compiler compiler, GpuRuntimeBundleException reason) throws IOException {
        if (bundle == null && refusal == null) {
            CompilerOptions options = optionsOfBuild();
            if (options.plugin().isPresent()) {
                throw reason; // Its validators might refuse the new code.
            }
            bundle = findOrCompile(compiler, options.withDigests(), reason);
        }
        if (refusal != null) {
            throw ClassBundle.refuse("kernel-refused",
                    reason.summary() + "; and the compiler refuses them:\n" + refusal,
                    "javac reports the same with jtg.jar on its processor path");
        }
        return bundle;
    }

    private CompilerOptions optionsOfBuild() throws IOException {
        try (InputStream in = owner.getClassLoader().getResourceAsStream(Resources.optionsOf(OriginalName.of(owner)))) {
            return CompilerOptions.parse(in == null ? "" : new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** Gives null after setting {@link #refusal}. */
    private ClassBundle findOrCompile(Compiler compiler, CompilerOptions options, GpuRuntimeBundleException reason)
            throws IOException {
        LoadedClasses classes = new LoadedClasses(owner);
        byte[] own = classes.apply(owner.getName());
        requireReadable(classes, reason);
        // The digests in an entry tell whether its helpers have changed.
        String key = Sha256.of(compiler.identity() + "\n" + options, List.of(own)) + ".jtgb";
        Optional<PrivateFolder> cache = cache();
        Optional<ClassBundle> cached = cache.flatMap(folder -> read(folder.path.resolve(key)));
        if (cached.isPresent()) {
            log(Level.DEBUG, reason.summary() + "; using those in the cache");
            return cached.get();
        }

        log(Level.INFO, reason.summary() + "; compiling the kernels of " + owner.getName() + " now");
        Compilation compilation = compiler.compile(owner.getName(), options, classes);
        if (compilation.bundle().isEmpty()) {
            requireReadable(classes, reason);
            refusal = shown(compilation, "error");
            return null;
        }
        if (!shown(compilation, "warning").isEmpty()) {
            log(Level.WARNING, shown(compilation, "warning"));
        }
        ClassBundle compiled = ClassBundle.checked(compilation.bundle().get(), owner.getName(), owner);
        cache.ifPresent(folder -> write(folder, key, compiled.bytes()));
        return compiled;
    }

    private static void requireReadable(LoadedClasses classes, GpuRuntimeBundleException reason) {
        if (!classes.hidden().isEmpty()) {
            throw ClassBundle.refuse(reason.blocker(), reason.summary() + "; and they cannot be compiled now, since "
                    + "the loader of " + classes.hidden().get(0) + " does not give its class file",
                    "have the loader's getResourceAsStream give it, or " + reason.help());
        }
    }

    private static String shown(Compilation compilation, String severity) {
        return compilation.findings().stream().filter(found -> found.isShown() && found.severity().equals(severity))
                .map(Finding::textWithPlace).collect(joining("\n"));
    }

    private static Optional<PrivateFolder> cache() {
        try {
            Optional<Path> root = PrivateFolder.userCache();
            return root.isEmpty() ? Optional.empty() : Optional.of(new PrivateFolder(root.get(), "bundles"));
        } catch (IOException | InvalidPathException unusable) {
            log(Level.WARNING, "compiled kernels cannot be cached: " + unusable);
            return Optional.empty();
        }
    }

    private Optional<ClassBundle> read(Path entry) {
        try {
            ClassBundle cached = ClassBundle.checked(Files.readAllBytes(entry), owner.getName(), owner);
            PrivateFolder.markUsed(entry);
            return Optional.of(cached);
        } catch (IOException | GpuRuntimeBundleException absentOrStale) {
            return Optional.empty();
        }
    }

    private static void write(PrivateFolder cache, String key, byte[] bundle) {
        try {
            WholeFile.write(cache.path.resolve(key), bundle);
            cache.prune(MOST_CACHED_BYTES);
        } catch (IOException full) {
            log(Level.WARNING, "compiled kernels cannot be cached: " + full.getMessage());
        }
    }

    private static void log(Level level, String message) {
        System.getLogger("jtg").log(level, message);
    }
}
