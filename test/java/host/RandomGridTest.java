package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeFalse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.api.images.Image2DWriteOnly;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuRuntimeInvocationException;
import org.junit.Test;

/** The JVM and the native runtime each work out a launch's sizes. Random launches must get the same from both. */
public final class RandomGridTest extends OnEachBackend {
    private static final int LAUNCHES = 600;
    private static final List<String> KERNELS =
            List.of("noIds", "ids", "row", "rowFixed", "volume", "volumeFixed", "imageRow", "image");
    private static final int[] LENGTHS = {7, 24, 257, 600};
    private static final long[] GLOBAL_SIZES = {0, 1, 1, 2, 4, 6, 8, 12, 35, 72, 96, 257, 600};
    private static final long MOST_WORK_ITEMS = 20_000;
    /** Every device can run these. */
    private static final long[][] LOCAL_SIZES = {{1, 1, 1}, {3, 1, 1}, {8, 1, 1}, {4, 2, 1}, {4, 2, 2}};

    @jtg.api.annotations.GPU
    static void noIds(int[] seen, int[] other) {
        seen[0]++;
    }

    @jtg.api.annotations.GPU
    static void ids(int[] seen, int[] other) {
        noteGlobal(seen);
    }

    @jtg.api.annotations.GPU
    static void row(int[] seen, int[] other) {
        noteRow(seen);
    }

    @jtg.api.annotations.GPU
    @GPUWorkGroupSize(x = 8)
    static void rowFixed(int[] seen, int[] other) {
        noteRow(seen);
    }

    @jtg.api.annotations.GPU
    static void volume(int[] seen, int[] other) {
        noteVolume(seen);
    }

    @jtg.api.annotations.GPU
    @GPUWorkGroupSize(x = 4, y = 2)
    static void volumeFixed(int[] seen, int[] other) {
        noteVolume(seen);
    }

    @jtg.api.annotations.GPU
    static void imageRow(int[] seen, Image2DWriteOnly other) {
        noteRow(seen);
        GPU.write_imagef(other, new Int2(0, 0), new Float4(1));
    }

    @jtg.api.annotations.GPU
    static void image(int[] seen, Image2DWriteOnly other) {
        notePlane(seen);
        GPU.write_imagef(other, new Int2(0, 0), new Float4(1));
    }

    private static void noteGlobal(int[] seen) {
        GPU.atomic_add(seen, 0, 1);
        GPU.atomic_max(seen, 1, GPU.get_global_id(0) + 1);
    }

    private static void noteRow(int[] seen) {
        noteGlobal(seen);
        GPU.atomic_max(seen, 2, GPU.get_local_size(0));
    }

    private static void notePlane(int[] seen) {
        noteRow(seen);
        GPU.atomic_max(seen, 3, GPU.get_global_id(1) + 1);
        GPU.atomic_max(seen, 4, GPU.get_local_size(1));
    }

    private static void noteVolume(int[] seen) {
        notePlane(seen);
        GPU.atomic_max(seen, 5, GPU.get_global_id(2) + 1);
        GPU.atomic_max(seen, 6, GPU.get_local_size(2));
    }

    /** A null config asks for the default size. The other length is also an image's width. */
    private record Launch(String kernel, GpuExecutionConfig config, int length, int otherLength) {
        /** The sizes that the kernel saw, or why it was refused. */
        String runIn(GpuScope scope) {
            int[] seen = new int[length];
            try (var image = kernel.startsWith("image") ? scope.createWriteOnlyRFloatImage(otherLength, 6) : null) {
                Object other = image != null ? image : new int[otherLength];
                var launcher = GpuGeneratedLauncherInvoker.launcher(RandomGridTest.class, kernel);
                if (config == null) {
                    launcher.invoke(seen, other);
                } else {
                    launcher.invokeWithConfig(config, seen, other);
                }
                return Arrays.toString(Arrays.copyOf(seen, LENGTHS[0]));
            } catch (GpuRuntimeInvocationException refusal) {
                return refusal.blocker();
            }
        }
    }

    private static Launch randomLaunch(Random random) {
        int length = LENGTHS[random.nextInt(LENGTHS.length)];
        return new Launch(KERNELS.get(random.nextInt(KERNELS.size())),
                random.nextInt(4) == 0 ? null : randomConfig(random),
                length, random.nextBoolean() ? length : LENGTHS[random.nextInt(LENGTHS.length)]);
    }

    private static GpuExecutionConfig randomConfig(Random random) {
        long[] local = random.nextInt(3) == 0 ? LOCAL_SIZES[random.nextInt(LOCAL_SIZES.length)].clone() : new long[3];
        int dimensions = Math.max(1 + random.nextInt(3), local[2] > 1 ? 3 : local[1] > 1 ? 2 : 1);
        long[] global = {1, 1, 1};
        do {
            Arrays.setAll(global, d -> d < dimensions ? GLOBAL_SIZES[random.nextInt(GLOBAL_SIZES.length)] : 1);
        } while (LongStream.of(global).reduce(1, Math::multiplyExact) > MOST_WORK_ITEMS);
        if (random.nextInt(20) == 0) {
            (local[0] == 0 ? global : local)[0] = 1L << 31;
        }
        return new GpuExecutionConfig(dimensions, global[0], global[1], global[2], local[0], local[1], local[2]);
    }

    @Test
    public void sizesAndRefusalsAreTheJvms() {
        assumeFalse(backend.equals("jvm"));
        Random random = new Random(Long.getLong("seed", 1));
        Set<String> refusals = new TreeSet<>();
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < LAUNCHES; i++) {
            Launch launch = randomLaunch(random);
            String actual = launch.runIn(scope);
            try (GpuScope jvm = JavaToGpu.useJvm()) {
                String expected = launch.runIn(jvm);
                if (!expected.equals(actual)) {
                    differences.add(launch + " gives " + actual + ", but on the JVM " + expected);
                }
            }
            if (!actual.startsWith("[")) {
                refusals.add(actual);
            }
        }
        assertEquals("", String.join("\n", differences));
        assertEquals(Set.of("global-size-unknown", "global-size-out-of-range", "local-size-out-of-range",
                "local-size-mismatch", "local-size-does-not-divide"), refusals);
    }
}
