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
    private final List<String> hidden = new ArrayList<>();

    public LoadedClasses(Class<?> first) {
        loaders.add(first.getClassLoader());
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
        Class<?> type = Names.isFixed(name.replace('.', '/')) ? null : loaders.stream()
                .flatMap(loader -> Comparison.find(name, loader).stream()).findFirst().orElse(null);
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
