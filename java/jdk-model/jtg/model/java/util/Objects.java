package jtg.model.java.util;

/** The checks that javac and careful constructors call. */
public final class Objects {
    private Objects() {}

    public static Object requireNonNull(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        return object;
    }

    public static Object requireNonNull(Object object, String message) {
        return requireNonNull(object);
    }

    public static boolean equals(Object x, Object y) {
        return x == null ? y == null : x.equals(y);
    }

    public static boolean isNull(Object object) {
        return object == null;
    }

    public static boolean nonNull(Object object) {
        return object != null;
    }

    public static int checkIndex(int index, int length) {
        if (index < 0 | index >= length) {
            throw new IndexOutOfBoundsException();
        }
        return index;
    }
}
