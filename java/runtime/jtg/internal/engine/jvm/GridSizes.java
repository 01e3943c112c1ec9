package jtg.internal.engine.jvm;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.internal.Errors;
import jtg.internal.engine.DefaultGrid;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuExecutionConfig;

/** The checked sizes of a launch on the JVM. {@link DefaultGrid} says why they follow the native runtime's rules. */
record GridSizes(int[] global, int[] local) {
    private static final int LARGEST_DEFAULT_GROUP = 256;
    private static final int FIRST_ROW = 32;
    private static final int DEEPEST_GROUP = 64;

    static GridSizes of(KernelMethod kernel, GpuExecutionConfig config) {
        int[] global = sizes("global", config.globalX(), config.globalY(), config.globalZ());
        int[] local = localSize(kernel, config, global);
        if (IntStream.range(0, global.length).anyMatch(d -> global[d] % local[d] != 0)) {
            throw Errors.invocation("local-size-does-not-divide", "the local size " + Arrays.toString(local)
                    + " does not divide the global size " + Arrays.toString(global),
                    "round the global size up, and test the id in the kernel");
        }
        return new GridSizes(Arrays.copyOf(global, config.dimensions()), Arrays.copyOf(local, config.dimensions()));
    }

    private static int[] localSize(KernelMethod kernel, GpuExecutionConfig config, int[] global) {
        GPUWorkGroupSize shape = kernel.method.getAnnotation(GPUWorkGroupSize.class);
        int[] required = shape == null ? null : new int[] {shape.x(), shape.y(), shape.z()};
        int[] given = config.localX() == 0 ? null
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
