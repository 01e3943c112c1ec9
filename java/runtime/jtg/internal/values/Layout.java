package jtg.internal.values;

import java.util.List;
import jtg.internal.Errors;
import jtg.internal.support.Message;
import jtg.runtime.GpuRuntimeBundleException;

/** The bytes of an element or a part of one, as the compiler laid them out. See {@code jtg::Layout}. */
public record Layout(Kind kind, Class<?> scalar, int count, int size, String name, int offset, List<Layout> members) {
    /** In the order of {@code jtg::ScalarType}. */
    static final List<Class<?>> SCALARS = List.of(
            boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class);
    private static final int[] SIZES = {1, 1, 2, 2, 4, 8, 4, 8};

    enum Kind {
        SCALAR,
        VECTOR,
        ARRAY,
        STRUCT,
    }

    public static Layout of(Class<?> primitive) {
        return new Layout(Kind.SCALAR, primitive, 0, SIZES[SCALARS.indexOf(primitive)], "", 0, List.of());
    }

    public static Layout read(Message.Reader in) {
        return new Layout(in.choice(Kind.class), SCALARS.get(in.integer()), in.integer(), in.integer(), in.text(),
                in.integer(), in.list(Layout::read));
    }

    public static GpuRuntimeBundleException mismatch(String what) {
        return Errors.bundle("bundle-stale",
                what + " has changed since the kernel was compiled", "compile the kernel's class again");
    }
}
