package jtg.internal.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.internal.classes.Comparison;
import jtg.internal.classes.OriginalName;
import jtg.internal.support.Resources;

/** Finds the members of a fallback group in every jar. It reads no bundle, so a stale one elsewhere does no harm. */
final class Variants {
    private Variants() {}

    /** The classes that may have one, in the order of their names. They are not initialized. */
    static List<Class<?>> classesOf(Class<?> owner, String group) {
        Map<String, Class<?>> classes = new TreeMap<>(Map.of(owner.getName(), owner));
        String original = OriginalName.of(owner);
        for (String name : listed(owner.getClassLoader())) {
            Stream.of(movedLike(name, original, owner.getName()), name)
                    .flatMap(present -> Comparison.find(present, owner.getClassLoader()).stream()).findFirst()
                    .filter(type -> mayHaveVariant(type, group)).ifPresent(type -> classes.put(type.getName(), type));
        }
        return List.copyOf(classes.values());
    }

    /** The name that a class has if shading has done to it what it has done to another. */
    private static String movedLike(String name, String then, String now) {
        String from = then;
        String to = now;
        while (!from.isEmpty() && !name.startsWith(from + ".") && to.endsWith(lastPart(from))) {
            to = to.substring(0, to.length() - lastPart(from).length());
            from = from.substring(0, from.length() - lastPart(from).length());
        }
        return !from.isEmpty() && name.startsWith(from + ".") ? to + name.substring(from.length()) : name;
    }

    /** With its dot. */
    private static String lastPart(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), 0));
    }

    /** It is listed, so if it shows no variant at all, its annotations have been hidden, and its bundle must tell. */
    private static boolean mayHaveVariant(Class<?> type, String group) {
        List<String> groups = Stream.of(DeclaredMethods.of(type))
                .flatMap(method -> Optional.ofNullable(method.getAnnotation(GPUFallbackVariant.class)).stream())
                .map(GPUFallbackVariant::group).toList();
        return groups.isEmpty() || groups.contains(group);
    }

    private static Set<String> listed(ClassLoader loader) {
        Set<String> names = new TreeSet<>();
        try {
            for (URL index : Collections.list(loader.getResources(Resources.VARIANTS))) {
                try (InputStream in = index.openStream()) {
                    new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(names::add);
                }
            }
        } catch (IOException failure) {
            throw ClassBundle.unreadable(Resources.VARIANTS, failure.toString());
        }
        return names;
    }
}
