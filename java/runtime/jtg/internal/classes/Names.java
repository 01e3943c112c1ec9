package jtg.internal.classes;

import java.util.List;
import java.util.function.UnaryOperator;

/** The names of classes as class files spell them, {@code pkg/Outer$Inner}, and descriptors. */
public final class Names {
    private static final List<String> FIXED = List.of("java/", "jtg/api/", "jtg/internal/", "jtg/runtime/");

    private Names() {}

    /** Whether no tool can move the class to another package. */
    static boolean isFixed(String name) {
        for (String prefix : FIXED) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** With its last slash, or empty. */
    static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    static String withoutPackage(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    static String replaceClasses(String descriptor, UnaryOperator<String> replace) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int start = descriptor.indexOf('L'); start >= 0; start = descriptor.indexOf('L', done)) {
            int end = descriptor.indexOf(';', start);
            result.append(descriptor, done, start + 1).append(replace.apply(descriptor.substring(start + 1, end)));
            done = end;
        }
        return result.append(descriptor, done, descriptor.length()).toString();
    }

    /** What stays of a descriptor, which may follow a method's name, when its classes move to other packages. */
    public static String withoutPackages(String signature) {
        int start = signature.indexOf('(') + 1;
        return signature.substring(0, start) + replaceClasses(signature.substring(start), Names::withoutPackage);
    }

    /** Names a member in a way that survives such a move. No name holds a dot. */
    static String keyOf(String name, String descriptor) {
        return name + "." + withoutPackages(descriptor);
    }

    /** Names a member in full. A record would be a slower key: a cold JVM takes long to link its {@code equals}. */
    static String qualified(String owner, String name, String descriptor) {
        return owner + "." + name + "." + descriptor;
    }
}
