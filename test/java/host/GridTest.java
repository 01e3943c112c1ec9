package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertThrows;

import jtg.api.GPU;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import org.junit.Test;

/** The grid of a call that gives no size, or an empty one. */
public final class GridTest extends OnEachBackend {
    @jtg.api.annotations.GPU
    static void plainLoop(int[] x, int[] total) {
        for (int value : x) {
            total[0] += value;
        }
    }

    @jtg.api.annotations.GPU
    static void countItems(int[] count) {
        GPU.atomic_add(count, 0, 1);
    }

    @jtg.api.annotations.GPU
    static void groupShape(int[] out) {
        if (GPU.get_global_id(0) + GPU.get_global_id(1) == 0) {
            out[0] = GPU.get_local_size(0);
            out[1] = GPU.get_local_size(1);
        }
    }

    @jtg.api.annotations.GPU
    static void rank(int[] out) {
        out[GPU.get_global_id(0)] = GPU.get_local_linear_id();
    }

    @Test
    public void aKernelWithoutIdsOrAtomicsRunsOnce() {
        int[] total = {10};
        plainLoop(new int[] {1, 2, 3}, total);
        plainLoop(new int[0], total);
        assertArrayEquals(new int[] {16}, total);
        int[] count = new int[3];
        countItems(count);
        assertArrayEquals(new int[] {3, 0, 0}, count);
    }

    @Test
    public void aSecondIdNeedsASize() {
        int[] out = new int[2];
        assertRefused("global-size-unknown", () -> groupShape(out));
        rank(out);
        assertArrayEquals(new int[] {0, 1}, out);
    }

    @Test
    public void theDefaultGroupIsTheSameEverywhere() {
        int[] out = new int[2];
        GpuGeneratedLauncherInvoker.launcher(GridTest.class, "groupShape")
                .invokeWithConfig(JavaToGpu.launch2D(96, 12), out);
        assertArrayEquals(new int[] {32, 6}, out);
    }

    @Test
    public void aSizeMayBeZero() {
        int[] out = {7, 7};
        var launcher = GpuGeneratedLauncherInvoker.launcher(GridTest.class, "groupShape");
        launcher.invokeWithGlobalWorkSize(0, out);
        launcher.invokeWithConfig(JavaToGpu.launch2D(4, 0), out);
        launcher.invokeWithConfig(JavaToGpu.launch3D(0, 2, 2), out);
        assertArrayEquals(new int[] {7, 7}, out);
        assertThrows(IllegalArgumentException.class, () -> JavaToGpu.launch1D(-1));
    }
}
