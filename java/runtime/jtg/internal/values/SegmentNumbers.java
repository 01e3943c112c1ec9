package jtg.internal.values;

import java.lang.reflect.InvocationTargetException;
import java.nio.Buffer;
import java.util.List;
import jtg.internal.Errors;

/** A {@code MemorySegment}, by reflection, since jtg is compiled for JDK 17. */
public final class SegmentNumbers implements HostNumbers {
    private static final String SEGMENT = "java.lang.foreign.MemorySegment";

    private final Object segment;
    private final Class<?> segments;
    private final long elementBytes;
    private final int length;

    SegmentNumbers(Object segment, Class<?> type) {
        this.segment = segment;
        segments = interfaceOf(segment);
        if (segments == null) {
            throw Errors.invocation(segment == null ? "argument-null" : "argument-type-mismatch",
                    (segment == null ? null : "a " + segment.getClass().getTypeName()) + " is no " + SEGMENT, "");
        }
        elementBytes = Layout.of(type).size();
        length = HostNumbers.countIn((long) call("byteSize", List.of()), type);
    }

    /** Null unless the object is a segment. */
    public static Class<?> interfaceOf(Object object) {
        Class<?> segments = Class.forName(Object.class.getModule(), SEGMENT);
        return segments != null && segments.isInstance(object) ? segments : null;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public boolean isReadOnly() {
        return (boolean) call("isReadOnly", List.of());
    }

    @Override
    public void copy(int first, Buffer window, boolean toWindow) {
        Object other = call("ofBuffer", List.of(Buffer.class), window);
        List<Class<?>> parameters = List.of(segments, long.class, segments, long.class, long.class);
        long bytes = window.capacity() * elementBytes;
        if (toWindow) {
            call("copy", parameters, segment, first * elementBytes, other, 0L, bytes);
        } else {
            call("copy", parameters, other, 0L, segment, first * elementBytes, bytes);
        }
    }

    private Object call(String method, List<Class<?>> parameters, Object... arguments) {
        try {
            return segments.getMethod(method, parameters.toArray(Class<?>[]::new)).invoke(segment, arguments);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) thrown.getCause();
        } catch (ReflectiveOperationException early) {
            throw Errors.invocation("argument-type-mismatch", "segments need JDK 22 or later", "pass asByteBuffer()");
        }
    }
}
