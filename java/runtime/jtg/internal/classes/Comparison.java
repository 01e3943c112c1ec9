package jtg.internal.classes;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtg.internal.asm.tree.ClassNode;

/**
 * Compares the classes that went into a bundle with those that a JVM has. It starts at the kernels' class. Where two
 * digests agree, the classes that they name correspond, whatever they are called, and are compared next. So
 * it follows a class that shading has moved, and never meets one that has only taken its name.
 */
public final class Comparison {
    private record Pending(UsedClass used, ClassLoader loader) {}

    private record ChangedString(String then, String now, String change) {}

    private final Relocation relocation = new Relocation();
    private final Map<String, UsedClass> unreached = new LinkedHashMap<>();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final List<ChangedString> strings = new ArrayList<>();
    private final Map<String, Class<?>> found = new HashMap<>();
    private final Map<Class<?>, Optional<ClassNode>> files = new HashMap<>();
    private final List<Class<?>> unreadable = new ArrayList<>();
    /** That of the class that is being compared, which is where the JVM looks for those that it names. */
    private ClassLoader loader;
    private String change;
    private boolean isForOneRelease;

    /** @param owner the name of the kernels' class in {@code home} */
    public Comparison(ClassDigests digests, String owner, ClassLoader home) {
        for (UsedClass used : digests.classes) {
            unreached.put(used.name(), used);
        }
        loader = home;
        if (!digests.classes.isEmpty()) {
            pair(digests.classes.get(0).name(), owner.replace('.', '/'));
        }
        while (change == null && !(pending.isEmpty() && unreached.isEmpty())) {
            // Nest mates, and the classes that only a missing one names, are not reached.
            compare(pending.isEmpty()
                    ? new Pending(unreached.remove(unreached.keySet().iterator().next()), home) : pending.remove());
        }
        // Only now are all the moves known.
        for (ChangedString string : strings) {
            if (change == null && !relocation.explains(string.then, string.now)) {
                change = string.change;
            }
        }
    }

    /** The first difference in meaning, as a clause. */
    public Optional<String> change() {
        return Optional.ofNullable(change);
    }

    /** Whether the class that has changed is a multi-release jar's version for this JVM. */
    public boolean isForOneRelease() {
        return isForOneRelease;
    }

    /** The classes that could not be compared, since their loaders do not give their bytes. */
    public List<Class<?>> unreadable() {
        return unreadable;
    }

    /** The classes that the JVM has, by their binary names when the bundle was compiled. */
    public Map<String, Class<?>> found() {
        return found;
    }

    private void compare(Pending next) {
        Class<?> type = load(relocation.presentName(next.used.name()), next.loader);
        if (type == null) {
            return; // Without the class, Java has no other answer. It was minimized away, or is only compiled against.
        }
        found.put(next.used.name().replace('/', '.'), type);
        loader = type.getClassLoader();
        ClassNode file = fileOf(type);
        if (file == null) {
            unreadable.add(type);
            return;
        }
        change = next.used.findChange(file, name -> fileOf(load(name, loader)), this);
        isForOneRelease = change != null && ClassBytes.isForOneRelease(type);
    }

    /** @param ifChanged what to report if the strings turn out to differ */
    boolean matches(Digest then, Digest now, String ifChanged) {
        if (then.hash() != now.hash()) {
            return false;
        }
        for (int i = 0; i < then.classes().size(); i++) {
            if (!pair(then.classes().get(i), now.classes().get(i))) {
                return false;
            }
        }
        for (int i = 0; i < then.strings().size(); i++) {
            if (!then.strings().get(i).equals(now.strings().get(i))) {
                strings.add(new ChangedString(then.strings().get(i), now.strings().get(i), ifChanged));
            }
        }
        return true;
    }

    private boolean pair(String then, String now) {
        if (unreached.containsKey(then)) {
            pending.add(new Pending(unreached.remove(then), loader));
        }
        return relocation.pair(then, now);
    }

    /** It is not initialized. */
    public static Optional<Class<?>> find(String name, ClassLoader loader) {
        return Optional.ofNullable(load(name, loader));
    }

    private static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name.replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    private ClassNode fileOf(Class<?> type) {
        if (type != null && !files.containsKey(type)) {
            try {
                files.put(type, Optional.of(new ClassFile(ClassBytes.of(type)).parse()));
            } catch (IOException unreadableOrEncrypted) {
                files.put(type, Optional.empty());
            }
        }
        return type == null ? null : files.get(type).orElse(null);
    }
}
