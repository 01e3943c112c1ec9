package jtg.internal.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import jtg.internal.Errors;
import jtg.internal.classes.LoadedClasses;
import jtg.internal.classes.OriginalName;
import jtg.internal.compiler.Compilation;
import jtg.internal.compiler.Compiler;
import jtg.internal.compiler.CompilerOptions;
import jtg.internal.files.BundleCache;
import jtg.internal.files.Sha256;
import jtg.internal.support.Log;
import jtg.internal.support.Resources;
import jtg.runtime.GpuRuntimeBundleException;

/** Compiles a class of the running program whose bundle is missing or stale, and keeps the result in the cache. */
public final class LateCompilation {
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
            return OF_CLASS.get(owner).get(Compiler.atRunTime().orElseThrow(() -> reason), reason);
        } catch (Compiler.Unsupported absent) {
            throw reason;
        } catch (IOException failure) {
            throw Errors.bundle("compiler-failed", reason.summary() + "; and " + failure.getMessage(),
                    reason.help());
        }
    }

    /** Why some kernels that the loader sees can have no bundle, if that is so. */
    public static Optional<GpuRuntimeBundleException> whyImpossible(ClassLoader loader) {
        try {
            return loader == null || loader.getResource(Resources.UNCOMPILED) == null
                    || Compiler.atRunTime().isPresent() ? Optional.empty()
                    : Optional.of(Errors.bundle("bundle-unreadable",
                            "javac had no compiler for the kernels of " + loader.getResource(Resources.UNCOMPILED)
                            + ", and this program has none", "build on x86-64 Linux, or run there with jtg.jar"));
        } catch (IOException damaged) {
            return Optional.of(Errors.bundle("compiler-failed", damaged.getMessage(), ""));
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
            throw Errors.bundle("kernel-refused",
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
        Optional<ClassBundle> cached = BundleCache.read(key).flatMap(this::checked);
        if (cached.isPresent()) {
            Log.at(Level.DEBUG, reason.summary() + "; using those in the cache");
            return cached.get();
        }

        Log.at(Level.INFO, reason.summary() + "; compiling the kernels of " + owner.getName() + " now");
        Compilation compilation = compiler.compile(owner.getName(), options, classes);
        if (compilation.bundle().isEmpty()) {
            requireReadable(classes, reason);
            refusal = compilation.shown("error");
            return null;
        }
        if (!compilation.shown("warning").isEmpty()) {
            Log.at(Level.WARNING, compilation.shown("warning"));
        }
        ClassBundle compiled = ClassBundle.checked(compilation.bundle().get(), owner.getName(), owner);
        BundleCache.write(key, compiled.bytes());
        return compiled;
    }

    private static void requireReadable(LoadedClasses classes, GpuRuntimeBundleException reason) {
        if (!classes.hidden().isEmpty()) {
            throw Errors.bundle(reason.blocker(), reason.summary() + "; and they cannot be compiled now, since "
                    + "the loader of " + classes.hidden().get(0) + " does not give its class file",
                    "have the loader's getResourceAsStream give it, or " + reason.help());
        }
    }

    private Optional<ClassBundle> checked(byte[] cached) {
        try {
            return Optional.of(ClassBundle.checked(cached, owner.getName(), owner));
        } catch (GpuRuntimeBundleException stale) {
            return Optional.empty();
        }
    }
}
