import jtg.api.GPU;
import jtg.api.GpuBackendTarget;
import jtg.api.annotations.GPUDeviceConstraint;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;

/** The kernels of DeviceTest.cpp. */
public final class DeviceKernels {
    private DeviceKernels() {}

    @jtg.api.annotations.GPU
    public static void add(int k, @GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = in[i] + k;
    }

    @jtg.api.annotations.GPU
    public static void affine(jtg.api.types.integers.Int2 line, @GPUGlobal int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = data[i] * line.x + line.y;
    }

    @jtg.api.annotations.GPU
    public static void visit(@GPUGlobal int[] counts) {
        int row = GPU.get_global_id(2) * GPU.get_global_size(1) + GPU.get_global_id(1);
        counts[row * GPU.get_global_size(0) + GPU.get_global_id(0)]++;
    }

    @jtg.api.annotations.GPU
    public static void numberGroups(@GPUGlobal int[] out) {
        int item = GPU.get_global_id(0) + GPU.get_global_id(1) + GPU.get_global_id(2);
        out[item] = GPU.get_group_id(0) + GPU.get_group_id(1) + GPU.get_group_id(2);
    }

    @jtg.api.annotations.GPU
    public static void swap(@GPUGlobal long[] pair, @GPULocal byte[] low, @GPULocal long[] high) {
        int l = GPU.get_local_id(0);
        low[low.length - 1 - l] = (byte) l;
        high[high.length - 1 - l] = pair[l];
        GPU.local_barrier();
        pair[l] = high[high.length - 1 - low[low.length - 2 + l]];
    }

    @jtg.api.annotations.GPU
    public static void total(@GPUGlobal int[] keys, @GPUGlobal float[] values, @GPUGlobal float[] totals) {
        int i = GPU.get_global_id(0);
        GPU.atomic_add(totals, keys[i], values[i]);
    }

    @jtg.api.annotations.GPU
    public static void updateFloats(@GPUGlobal int[] places, @GPUGlobal float[] x, @GPUGlobal float[] cells,
                                    @GPUGlobal double[] y, @GPUGlobal double[] sums) {
        int i = GPU.get_global_id(0);
        int first = 4 * places[i];
        GPU.atomic_add(cells, first, x[i]);
        GPU.atomic_max(cells, first + 1, x[i]);
        cells[4 * i + 3] = GPU.atomic_sub(cells, first + 2, x[i]);
        GPU.atomic_add(sums, places[i], y[i]);
    }

    @jtg.api.annotations.GPU
    @GPUFallbackVariant(group = "whoami")
    public static void anywhere(@GPUGlobal int[] out) {
        out[0] = 1;
    }

    @jtg.api.annotations.GPU
    @GPUFallbackVariant(group = "whoami", priority = 1)
    @GPUDeviceConstraint(backends = GpuBackendTarget.VULKAN)
    public static void onVulkan(@GPUGlobal int[] out) {
        out[0] = 2;
    }

    @jtg.api.annotations.GPU
    public static void pun(int[] bits, float[] numbers, short[] halves) {
        int i = GPU.get_global_id(0);
        bits[i] = 7;
        numbers[i] = 1;
        bits[i] += 1 << 23;
        halves[2 * i] = 1;
        numbers[i] *= 4;
    }
}
