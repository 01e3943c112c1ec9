package jtg.internal.support;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * JDK 17 holds on to the last record whose {@code equals}, {@code hashCode} or {@code toString} it has linked, in the
 * {@code asTypeCache} of its own method handles. If that record is one of jtg's, jtg's loader can never go.
 */
public final class RecordCaches {
    private static final boolean MAY_LEAK = Runtime.version().feature() == 17
            && RecordCaches.class.getClassLoader() != ClassLoader.getSystemClassLoader();

    private RecordCaches() {}

    /** Links those methods for a class of the JDK's. */
    public static void displaceOurs() {
        for (String method : MAY_LEAK ? List.of("equals", "hashCode", "toString") : List.<String>of()) {
            try {
                ObjectMethods.bootstrap(MethodHandles.lookup(), method, MethodHandle.class, String.class, "value",
                        MethodHandles.identity(String.class));
            } catch (Error error) {
                throw error;
            } catch (Throwable impossible) {
                throw new AssertionError(impossible);
            }
        }
    }
}
