package jtg.internal.graph;

/** What only native code can ask the JVM. See java/native/Internals.cpp. */
final class Internals {
    private Internals() {}

    /** A class's constant pool: texts, and for each member its class, name and descriptor. The rest is null. */
    static native Object[] constantsOf(Class<?> type);

    /** Reads a reference in an object whose module is closed. */
    static native Object read(Object object, Object field);

    /** How often the classes have been redefined in all, as by jshell or a debugger. */
    static native int redefinitionsOf(Object[] classes);
}
