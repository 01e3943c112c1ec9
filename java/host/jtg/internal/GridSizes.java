package jtg.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.api.images.Image;
import jtg.lib.ImageData;
import jtg.runtime.GpuExecutionConfig;

/** The grid of a launch in the JVM scope. For a device, runtime/core/Mapping.cpp has the same rules. */
record GridSizes(int[] global, int[] local) {
    private static final int LARGEST_DEFAULT_GROUP = 256;
    private static final int FIRST_ROW = 32;
    private static final int DEEPEST_GROUP = 64;

    /**
     * @param config null for the default size
     * @param dimensions those that the kernel reads ids in, which matter only then
     * @param lengths the distinct ones among the global and constant arrays
     */
    static GridSizes of(KernelMethod kernel, GpuExecutionConfig config, int dimensions, int[] lengths,
            Object[] arguments) {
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

    private static int[] inThreeDimensions(int[] sizes) {
        return IntStream.range(0, 3).map(d -> d < sizes.length ? sizes[d] : 1).toArray();
    }

    /** One work-item for each element of the arrays, and for each texel of the first image that is written. */
    private static int[] defaultSize(KernelMethod kernel, int dimensions, int[] lengths, Object[] arguments) {
        if (dimensions == 0) {
            return new int[] {1};
        }
        ImageData image = IntStream.range(0, arguments.length).filter(kernel::writesImage)
                .mapToObj(i -> ((Image) arguments[i]).data()).findFirst().orElse(null);
        int[] texels = image == null ? new int[1]
                : image.kind == ImageData.Kind.D2_MIPMAPPED ? Arrays.copyOf(image.sizes(), 2) : image.sizes();
        if (dimensions > texels.length) {
            throw unknown("the kernel reads ids in " + dimensions
                    + " dimensions, and its arguments do not say how large those are");
        }
        if (lengths.length > 1 || lengths.length == 0 && image == null) {
            throw unknown("the arrays give no global size: their lengths are " + Arrays.toString(lengths));
        }
        if (image == null) {
            return lengths;
        }
        if (lengths.length == 1 && !Arrays.equals(inThreeDimensions(lengths), inThreeDimensions(texels))) {
            throw unknown("the arguments give two global sizes: an array has length " + lengths[0]
                    + ", but the kernel writes a " + image);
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
