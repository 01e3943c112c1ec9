package jtg.internal.classes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gives the class file for a binary name as a class of this JVM would find it, or null. It initializes nothing. */
public final class LoadedClasses implements Function<String, byte[]> {
    /** A helper's loader may see classes that the kernel's does not. */
    private final List<ClassLoader> loaders = new ArrayList<>();
    private final Map<String, Optional<byte[]>> files = new HashMap<>();
    private final Map<String, Class<?>> included = new HashMap<>();
    private final List<String> hidden = new ArrayList<>();

    public LoadedClasses(Class<?> first) {
        loaders.add(first.getClassLoader());
    }

    /** Has the class found by its name, even if it is jtg's own. Gives the one that had this name first. */
    public Class<?> include(Class<?> type) {
        if (!loaders.contains(type.getClassLoader())) {
            loaders.add(type.getClassLoader());
        }
        return included.computeIfAbsent(type.getName(), name -> type);
    }

    /** Null if there is none. */
    public Class<?> classNamed(String name) {
        Class<?> type = included.get(name);
        for (int i = 0; type == null && i < loaders.size(); i++) {
            type = Comparison.find(name, loaders.get(i)).orElse(null);
        }
        return type;
    }

    @Override
    public byte[] apply(String name) {
        return files.computeIfAbsent(name, this::find).orElse(null);
    }

    /** The classes that were asked for and exist, but whose loaders do not give their bytes. */
    public List<String> hidden() {
        return hidden;
    }

    private Optional<byte[]> find(String name) {
        boolean isKnownToCompiler = Names.isFixed(name.replace('.', '/')) && !included.containsKey(name)
                && !name.startsWith("jtg.internal.device.");
        Class<?> type = isKnownToCompiler ? null : classNamed(name);
        ClassLoader loader = type == null ? null : type.getClassLoader();
        if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
            return Optional.empty();
        }
        if (!loaders.contains(loader)) {
            loaders.add(loader);
        }
        try {
            return Optional.of(ClassBytes.of(type));
        } catch (IOException unreadable) {
            hidden.add(name);
            return Optional.empty();
        }
    }
}
