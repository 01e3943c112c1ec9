package jtg.internal.support;

/** Which of two classes can be unloaded while the other stays. */
public final class Loaders {
    private Loaders() {}

    public static boolean outlastsJtg(Class<?> type) {
        return outlasts(type, Loaders.class);
    }

    /** Whether the first one's loader is the second one's, or an ancestor of that. */
    public static boolean outlasts(Class<?> type, Class<?> other) {
        ClassLoader loader = other.getClassLoader();
        while (loader != null && loader != type.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == type.getClassLoader();
    }
}
