package jtg.internal;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jtg.runtime.GpuRuntimeKernelExecutionException.Fault;

/** Makes the exception that Java would have thrown in place of a device's fault. */
final class JavaExceptions {
    private JavaExceptions() {}

    /** Gives null where Java has none, or it cannot be made. */
    static Throwable of(String blocker, String detail, Fault fault) {
        return switch (blocker) {
            case "index-out-of-bounds" -> new ArrayIndexOutOfBoundsException(
                    "Index " + fault.index() + " out of bounds for length " + fault.length());
            case "division-by-zero" -> new ArithmeticException("/ by zero");
            case "null-reference" -> new NullPointerException(detail.isEmpty() ? null : detail);
            case "assertion-failed" -> detail.isEmpty() ? new AssertionError() : new AssertionError(detail);
            case "thrown" -> thrown(detail.split(": ", 2));
            default -> null;
        };
    }

    /** A device keeps only an exception's class, and its message if that is a literal. */
    private static Throwable thrown(String[] classAndMessage) {
        String message = classAndMessage.length > 1 ? classAndMessage[1] : null;
        try {
            Class<? extends Throwable> type = classNamed(classAndMessage[0]).asSubclass(Throwable.class);
            Constructor<?> simplest = Stream.of(type.getDeclaredConstructors()).filter(Constructor::trySetAccessible)
                    .min(Comparator.comparingInt(each -> costOf(each.getParameterTypes(), message))).orElseThrow();
            return type.cast(simplest.newInstance(Stream.of(simplest.getParameterTypes())
                    .map(each -> each == String.class ? message : Array.get(Array.newInstance(each, 1), 0)).toArray()));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError cannotBeMade) {
            return null;
        }
    }

    /** As some method on the stack would find it. */
    private static Class<?> classNamed(String name) throws ClassNotFoundException {
        for (Class<?> caller : StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass).distinct().toList())) {
            try {
                return Class.forName(name, false, caller.getClassLoader());
            } catch (ClassNotFoundException elsewhere) {
                continue;
            }
        }
        throw new ClassNotFoundException(name);
    }

    private static int costOf(Class<?>[] parameters, String message) {
        return message != null && List.of(parameters).equals(List.of(String.class)) ? -1 : parameters.length;
    }
}
