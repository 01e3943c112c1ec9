package jtg.internal.engine;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.api.images.Image;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.kernel.Parameters;
import jtg.internal.values.ValueClass;
import jtg.lib.ImageData;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuExecutionConfig;

/** The grid of a launch in the JVM scope. For a device, runtime/core/Mapping.cpp has the same rules. */
public record GridSizes(int[] global, int[] local) {
    private static final int LARGEST_DEFAULT_GROUP = 256;
    private static final int FIRST_ROW = 32;
    private static final int DEEPEST_GROUP = 64;

    /**
     * @param config null for the default size
     * @param dimensions those that the kernel reads ids in, which matter only then
     */
    public static GridSizes of(KernelMethod kernel, GpuExecutionConfig config, int dimensions, Object[] arguments) {
        int[] lengths = lengthsOf(kernel, arguments, config == null);
        int[] global = config == null ? defaultSize(kernel, dimensions, lengths, arguments)
                : Arrays.copyOf(sizes("global", config.globalX(), config.globalY(), config.globalZ()),
                        config.dimensions());
        int[] whole = inThreeDimensions(global);
        int[] local = localSize(kernel, config, whole);
        if (IntStream.range(0, whole.length).anyMatch(d -> whole[d] % local[d] != 0)) {
            throw Errors.invocation("local-size-does-not-divide", "the local size " + Arrays.toString(local)
                    + " does not divide the global size " + Arrays.toString(whole),
                    "round the global size up, and test the id in the kernel");
        }
        return new GridSizes(global, Arrays.copyOf(local, global.length));
    }

    /** For a kernel that uses live objects, whose parameters on the device say nothing of its grid. */
    public static GpuExecutionConfig defaultConfig(KernelMethod kernel, int dimensions, Object[] arguments) {
        int[] size = defaultSize(kernel, dimensions, lengthsOf(kernel, arguments, true), arguments);
        return size.length == 1 ? JavaToGpu.launch1D(size[0])
                : size.length == 2 ? JavaToGpu.launch2D(size[0], size[1])
                : JavaToGpu.launch3D(size[0], size[1], size[2]);
    }

    /** The distinct lengths of the array arguments or, without any, of the receiver's arrays that the kernel uses. */
    private static int[] lengthsOf(KernelMethod kernel, Object[] arguments, boolean withReceiver) {
        int[] lengths = IntStream.range(0, arguments.length)
                .filter(i -> Parameters.isShared(kernel.access(i)) && arguments[i] != null)
                .map(i -> kernel.lengthOf(i, arguments[i])).distinct().toArray();
        if (lengths.length > 0 || !withReceiver || !kernel.hasReceiver()) {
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

    private static int[] inThreeDimensions(int[] sizes) {
        return IntStream.range(0, 3).map(d -> d < sizes.length ? sizes[d] : 1).toArray();
    }

    /** One work-item for each element of the arrays, or else for each texel of the first image that is written. */
    private static int[] defaultSize(KernelMethod kernel, int dimensions, int[] lengths, Object[] arguments) {
        if (dimensions == 0) {
            return new int[] {1};
        }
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

    private static int[] localSize(KernelMethod kernel, GpuExecutionConfig config, int[] global) {
        GPUWorkGroupSize shape = kernel.method.getAnnotation(GPUWorkGroupSize.class);
        int[] required = shape == null ? null : new int[] {shape.x(), shape.y(), shape.z()};
        int[] given = config == null || config.localX() == 0 ? null
                : sizes("local", config.localX(), config.localY(), config.localZ());
        if (required != null && given != null && !Arrays.equals(required, given)) {
            throw Errors.invocation("local-size-mismatch",
                    "the kernel's @GPUWorkGroupSize is " + Arrays.toString(required)
                    + ", but the local size is " + Arrays.toString(given), "leave the local size out");
        }
        if (required != null || given != null) {
            return required != null ? required : given;
        }
        int x = largestDivisor(global[0], FIRST_ROW);
        int y = largestDivisor(global[1], LARGEST_DEFAULT_GROUP / x);
        int z = largestDivisor(global[2], Math.min(DEEPEST_GROUP, LARGEST_DEFAULT_GROUP / (x * y)));
        return new int[] {largestDivisor(global[0], LARGEST_DEFAULT_GROUP / (y * z)), y, z};
    }

    private static int largestDivisor(int size, int most) {
        int divisor = most;
        while (size % divisor != 0) {
            divisor--;
        }
        return divisor;
    }

    private static int[] sizes(String which, long... sizes) {
        if (LongStream.of(sizes).anyMatch(size -> size > Integer.MAX_VALUE)) {
            throw Errors.invocation(which + "-size-out-of-range",
                    "a " + which + " size must fit an int, but is " + Arrays.toString(sizes), "");
        }
        return LongStream.of(sizes).mapToInt(size -> (int) size).toArray();
    }
}
