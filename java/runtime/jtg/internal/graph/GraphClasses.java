package jtg.internal.graph;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import jtg.internal.Errors;
import jtg.internal.classes.LoadedClasses;
import jtg.internal.classes.ReplacedFiles;
import jtg.internal.files.Sha256;

/** Finds classes as the objects of one shape would, and gives their files to the compiler. */
final class GraphClasses implements Function<String, byte[]> {
    private final LoadedClasses loaded;
    /** By the binary name of each that was asked for: its file's digest, or nothing if there is no such class. */
    private final Map<String, String> digests = new TreeMap<>();

    GraphClasses(Shape shape) {
        loaded = new LoadedClasses(shape.anchor.outlastsJtg ? shape.owner : shape.anchor.type);
        for (Class<?> type : shape.classes()) {
            // The compiler has the kernel API itself.
            boolean isKernelApi = type.getName().startsWith("jtg.api.") && !type.getName().startsWith("jtg.api.Gpu");
            if (!ObjectClass.isOfJdk(type) && !isKernelApi && !type.isHidden() && loaded.include(type) != type) {
                throw Errors.invocation("argument-type-mismatch", "the objects are of two different classes that are "
                        + "both named " + type.getName(), "use the classes of one class loader");
            }
        }
    }

    @Override
    public byte[] apply(String name) {
        byte[] file = loaded.apply(name);
        digests.computeIfAbsent(name, absent -> file == null ? "" : Sha256.of("", List.of(file)));
        return file;
    }

    Map<String, String> digests() {
        return digests;
    }

    boolean have(Map<String, String> expected) {
        for (Map.Entry<String, String> entry : expected.entrySet()) {
            apply(entry.getKey());
            if (!digests.get(entry.getKey()).equals(entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    /** The user's classes that have been asked for. It throws if their files may not be what the JVM runs. */
    Class<?>[] checkedClasses() {
        if (!loaded.hidden().isEmpty()) {
            throw Errors.bundle("bundle-unreadable", "the loader of " + loaded.hidden().get(0)
                    + " does not give its class file", "have the loader's getResourceAsStream give it");
        }
        List<Class<?>> used = new ArrayList<>();
        for (String name : digests.keySet()) {
            Class<?> type = loaded.classNamed(name);
            if (type == null || ObjectClass.of(type).isLibrary) {
                continue;
            }
            if (ReplacedFiles.hasChangedSinceStart(type)) {
                throw Errors.bundle("bundle-unchecked", "the file of " + name + " has changed since this JVM started",
                        "start the program again; load classes that it writes itself with a class loader of their own");
            }
            used.add(type);
        }
        return used.toArray(new Class<?>[0]);
    }

    /** Takes a name as a class file spells it. */
    Class<?> classNamed(String name) {
        Class<?> type = loaded.classNamed(name.replace('/', '.'));
        if (type == null) {
            throw Errors.changed(name);
        }
        return type;
    }

    /** Takes {@code a/B.field}, or any other name of a leaf. */
    Optional<Member> findStatic(String key) {
        int dot = key.lastIndexOf('.');
        try {
            Class<?> owner = dot < 0 ? null : loaded.classNamed(key.substring(0, dot).replace('/', '.'));
            return Optional.ofNullable(owner == null ? null : owner.getDeclaredField(key.substring(dot + 1)))
                    .filter(field -> Modifier.isStatic(field.getModifiers())).map(Member::of);
        } catch (NoSuchFieldException absent) {
            return Optional.empty();
        }
    }
}
