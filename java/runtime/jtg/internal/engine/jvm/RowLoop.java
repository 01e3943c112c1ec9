package jtg.internal.engine.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jtg.internal.WorkItemThread;

/** Calls a kernel's method for a part of one row of its grid, on a {@link WorkItemThread}. */
interface RowLoop {
    void run(Object[] arguments, int from, int to) throws Throwable;

    /** Each kernel gets a class of its own, in which the JIT compiler can inline the method. */
    static RowLoop of(MethodHandle body) {
        try (InputStream template = RowLoop.class.getResourceAsStream("RowLoop$Template.class")) {
            Class<?> copy = MethodHandles.lookup().defineHiddenClassWithClassData(template.readAllBytes(), body, true)
                    .lookupClass();
            return (RowLoop) copy.getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException("jtg.jar is damaged", failure);
        }
    }

    /** Only its copies are ever loaded. */
    final class Template implements RowLoop {
        private static final MethodHandle BODY;

        static {
            try {
                BODY = MethodHandles.classData(MethodHandles.lookup(), "_", MethodHandle.class);
            } catch (IllegalAccessException impossible) {
                throw new AssertionError(impossible);
            }
        }

        @Override
        public void run(Object[] arguments, int from, int to) throws Throwable {
            WorkItemThread thread = (WorkItemThread) Thread.currentThread();
            for (int x = from; x < to; x++) {
                thread.x = x;
                BODY.invokeExact(arguments);
            }
        }
    }
}
