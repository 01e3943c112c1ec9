package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Objects;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.function.ThrowingRunnable;

/** Compares what Java does with what jtg does. */
final class Answers {
    private Answers() {}

    /** Arrays by their elements, and floating-point numbers by their bits. */
    static void assertSame(String what, Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            assertArrayEquals(what, new Object[] {expected}, new Object[] {actual});
        }
    }

    /** The call throws Java's exception, or one that has it as its cause. Gives Java's. */
    static <T extends Throwable> T assertFault(Class<T> type, ThrowingRunnable call) {
        Throwable thrown = assertThrows(Throwable.class, call);
        Throwable java = thrown instanceof GpuRuntimeKernelExecutionException ? thrown.getCause() : thrown;
        if (!type.isInstance(java)) {
            throw new AssertionError("expected " + type.getName(), thrown);
        }
        return type.cast(java);
    }

    static void assertRefusal(ThrowingRunnable call, String... parts) {
        String message = assertThrows(GpuRuntimeException.class, call).getMessage();
        for (String part : parts) {
            assertTrue(message, message.contains(part));
        }
    }
}
