import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;

/** The kernels of VulkanTest.cpp. */
public final class VulkanKernels {
    private VulkanKernels() {}

    @jtg.api.annotations.GPU
    public static void churn(int iterations, @GPUGlobal int[] data) {
        int i = GPU.get_global_id(0);
        int x = data[i];
        for (int iteration = 0; iteration < iterations; iteration++) {
            x = x * 31 ^ iteration;
        }
        data[i] = x;
    }

    @jtg.api.annotations.GPU
    public static void chase(@GPUGlobal int[] links, @GPUGlobal int[] ends) {
        int link = GPU.get_global_id(0);
        do {
            link = links[link];
        } while (link >= 0);
        ends[GPU.get_global_id(0)] = link;
    }

    @jtg.api.annotations.GPU
    public static void chaseInGroups(@GPUGlobal int[] links, @GPUGlobal int[] ends) {
        int link = GPU.get_global_id(0) % 12;
        for (int iteration = 0; iteration < 2; iteration++) {
            link = Math.abs(link);
            while (link >= 0) {
                link = links[link];
            }
        }
        ends[GPU.get_global_id(0)] = link * GPU.get_local_size(0);
    }

    @jtg.api.annotations.GPU
    public static void halve(@GPUGlobal float[] data) {
        data[GPU.get_global_id(0)] /= 2;
    }

    @jtg.api.annotations.GPU
    public static void manyArguments(
            byte first, long a, long b, long c, long d, long e, long f, long g, long h, long i,
            long j, long k, long l, long m, long n, long o, long p, short last, int place,
            @GPUGlobal long[] out) {
        out[place] = first + a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p * last;
    }

    @jtg.api.annotations.GPU
    public static void floats(@GPUGlobal float[] a, @GPUGlobal float[] b, @GPUGlobal float[] out) {
        int i = GPU.get_global_id(0);
        out[3 * i] = a[i] / b[i];
        out[3 * i + 1] = GPU.sqrt(a[i]);
        out[3 * i + 2] = Math.fma(a[i], b[i], -(a[i] * b[i]));
    }

    @jtg.api.annotations.GPU
    public static void doubles(
            @GPUGlobal double[] a, @GPUGlobal double[] b, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        out[3 * i] = a[i] / b[i];
        out[3 * i + 1] = Math.sqrt(a[i]);
        out[3 * i + 2] = Math.fma(a[i], b[i], -(a[i] * b[i]));
    }
}
