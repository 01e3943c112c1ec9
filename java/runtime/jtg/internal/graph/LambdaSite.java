package jtg.internal.graph;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jtg.internal.files.Sha256;

/** What tells the compiler which call site made a lambda's class. See defineLambda in lib/import/program/Synthesis.h. */
record LambdaSite(Class<?> host, List<String> interfaces, List<String> captured, List<String> mentioned) {
    private static final String MARK = "$$Lambda";

    static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.isSynthetic() && type.getName().contains(MARK);
    }

    /** The JVM's fields are {@code arg$1} and so on. */
    static Field[] fieldsOf(Class<?> lambda) {
        List<Field> fields = new ArrayList<>();
        for (Field field : lambda.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                fields.add(field);
            }
        }
        Field[] ordered = new Field[fields.size()];
        for (Field field : fields) {
            ordered[Integer.parseInt(field.getName().substring("arg$".length())) - 1] = field;
        }
        return ordered;
    }

    static LambdaSite of(Class<?> lambda) {
        List<String> interfaces = new ArrayList<>();
        for (Class<?> each : lambda.getInterfaces()) {
            interfaces.add(ObjectClass.nameOf(each));
        }
        List<String> captured = new ArrayList<>();
        for (Field field : fieldsOf(lambda)) {
            captured.add(field.getType().descriptorString());
        }
        // The class's own name differs from run to run, and the numbers of the JDK's lambdas from JDK to JDK.
        Set<String> mentioned = new TreeSet<>();
        for (Object constant : Internals.constantsOf(lambda)) {
            String text = constant instanceof String[] member
                    ? member[0] + "." + withoutNumber(member[0], member[1]) + member[2] : (String) constant;
            if (text != null && !text.contains(MARK)) {
                mentioned.add(text);
            }
        }
        return new LambdaSite(hostOf(lambda), interfaces, captured, List.copyOf(mentioned));
    }

    private static String withoutNumber(String owner, String name) {
        return owner.startsWith("java/") && name.startsWith("lambda$")
                ? name.substring(0, name.indexOf('$', "lambda$".length()) + 1) : name;
    }

    private static Class<?> hostOf(Class<?> lambda) {
        try {
            String name = lambda.getName();
            return Class.forName(name.substring(0, name.lastIndexOf(MARK)), false, lambda.getClassLoader());
        } catch (ClassNotFoundException hidden) {
            return lambda;
        }
    }

    /** The same in every run. */
    String className() {
        return ObjectClass.nameOf(host) + ";" + Sha256.of(interfaces + " " + captured + " " + mentioned, List.of());
    }
}
