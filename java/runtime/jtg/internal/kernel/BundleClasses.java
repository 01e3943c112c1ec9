package jtg.internal.kernel;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtg.internal.Errors;
import jtg.internal.classes.ClassDigests;
import jtg.internal.classes.Comparison;
import jtg.internal.classes.ReplacedFiles;

/** The classes that went into a bundle, once they are known to mean in this JVM what they meant to the compiler. */
public final class BundleClasses {
    static final String UNCHECKED = "bundle-unchecked";

    /** In a kernel's name: its own class, or the type of a parameter. */
    private static final Pattern CLASS_NAME = Pattern.compile("^[^(]+(?=\\.)|(?<=[(,])[^\\[,)]+");

    /** By their names in the bundle. */
    private final Map<String, Class<?>> classes;

    /**
     * Throws if the bundle is stale.
     *
     * @param original the name of the kernels' class when it was compiled
     * @param owner its name now
     */
    BundleClasses(byte[] bundle, String original, String owner, ClassLoader loader) throws IOException {
        Comparison comparison = new Comparison(ClassDigests.in(bundle), owner, loader);
        for (Class<?> type : comparison.found().values()) {
            if (ReplacedFiles.hasChangedSinceStart(type)) {
                throw Errors.bundle(UNCHECKED, "cannot tell whether the kernels of " + owner + " are up to date: "
                        + "the file of " + type.getName() + " has changed since this JVM started",
                        "start the program again; load classes that it writes itself with a class loader of their own");
            }
        }
        if (comparison.change().isPresent()) {
            throw Errors.bundle("bundle-stale",
                    "the kernels of " + owner + " are out of date: " + comparison.change().get(),
                    comparison.isForOneRelease()
                    ? "its multi-release jar has a version for this JVM; compile " + owner
                            + " again with that version's release as javac's --release"
                    : "compile " + owner + " again against these classes, with jtg.jar first on javac's processor"
                            + " path; if the build tool finds nothing to do, make a clean build");
        }
        classes = comparison.found();
        if (!original.equals(owner)) {
            // A bundle without digests names no classes.
            Comparison.find(owner, loader).ifPresent(type -> classes.putIfAbsent(original, type));
        }
        // A loader that hides the kernels' own class holds one build, bundle and all. Nothing vouches for others.
        Class<?> own = classes.get(original);
        for (Class<?> type : comparison.unreadable()) {
            if (!comparison.unreadable().contains(own) || type.getClassLoader() != own.getClassLoader()) {
                throw Errors.bundle(UNCHECKED,
                        "cannot tell whether " + type.getName() + " has changed since the "
                        + "kernels of " + owner + " were compiled: its class loader does not give its class file",
                        "have the loader's getResourceAsStream give it, or compile with -Ajtg.digests=false");
            }
        }
    }

    /** The class that has this binary name in the bundle, which shading may have moved. */
    Optional<Class<?>> find(String name) {
        return Optional.ofNullable(classes.get(name));
    }

    /** The bundle's name for a kernel. That of an overload spells the types of its parameters. */
    public String nameOf(String kernel) {
        return CLASS_NAME.matcher(kernel).replaceAll(type -> Matcher.quoteReplacement(
                classes.keySet().stream().filter(name -> classes.get(name).getName().equals(type.group()))
                        .findAny().orElse(type.group())));
    }
}
