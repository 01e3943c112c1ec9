package jtg.internal.engine;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.images.Image;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.kernel.Parameters;
import jtg.internal.values.ValueClass;
import jtg.lib.ImageData;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuExecutionConfig;

/**
 * The global size of a launch that gives none. The native runtime's Mapping.cpp has the same rules, and those of
 * {@code GridSizes} for the local size. Java needs its own because the JVM scope works without the native library and
 * must show a kernel the sizes that a device would. RandomGridTest compares the two.
 */
public final class DefaultGrid {
    private DefaultGrid() {}

    /**
     * A device also needs this for a kernel that uses live objects, whose compiled parameters are not the method's.
     *
     * @param dimensions those that the kernel reads ids in
     */
    public static GpuExecutionConfig of(KernelMethod kernel, int dimensions, Object[] arguments) {
        int[] size = sizeOf(kernel, dimensions, arguments);
        return new GpuExecutionConfig(
                size.length, size[0], size.length > 1 ? size[1] : 1, size.length > 2 ? size[2] : 1, 0, 0, 0);
    }

    /** One work-item for each element of the arrays, or else for each texel of the first image that is written. */
    private static int[] sizeOf(KernelMethod kernel, int dimensions, Object[] arguments) {
        if (dimensions == 0) {
            return new int[] {1};
        }
        int[] lengths = lengthsOf(kernel, arguments);
        ImageData image = IntStream.range(0, arguments.length).filter(kernel::writesImage)
                .mapToObj(i -> ((Image) arguments[i]).data()).findFirst().orElse(null);
        if (dimensions == 1 && (lengths.length > 0 || image == null)) {
            if (lengths.length != 1) {
                throw unknown("the arrays give no global size: their lengths are " + Arrays.toString(lengths));
            }
            return lengths;
        }
        int[] texels = image == null ? new int[0]
                : image.kind == ImageData.Kind.D2_MIPMAPPED ? Arrays.copyOf(image.sizes(), 2) : image.sizes();
        if (dimensions > texels.length) {
            throw unknown("the kernel reads ids in " + dimensions
                    + " dimensions, and its arguments do not say how large those are");
        }
        return texels;
    }

    private static RuntimeException unknown(String summary) {
        return Errors.invocation("global-size-unknown", summary, "give a global size");
    }

    /** The distinct lengths of the array arguments or, without any, of the receiver's arrays that the kernel uses. */
    private static int[] lengthsOf(KernelMethod kernel, Object[] arguments) {
        int[] lengths = IntStream.range(0, arguments.length)
                .filter(i -> Parameters.isShared(kernel.access(i)) && arguments[i] != null)
                .map(i -> kernel.lengthOf(i, arguments[i])).distinct().toArray();
        if (lengths.length > 0 || !kernel.hasReceiver()) {
            return lengths;
        }
        return Stream.<Class<?>>iterate(kernel.owner, type -> type.getClassLoader() != null, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && kernel.scan().readsField(field.getName()))
                .mapToInt(field -> lengthOf(field, arguments[0])).filter(length -> length >= 0).distinct().toArray();
    }

    private static int lengthOf(Field field, Object holder) {
        try {
            Object value = ValueClass.open(field, field.getDeclaringClass()).get(holder);
            return value instanceof GpuBuffer<?> buffer ? buffer.length()
                    : value != null && value.getClass().isArray() ? Array.getLength(value) : -1;
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
