import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;

/** Kernels for the tests of the command line. */
public final class Kernels {
    private Kernels() {}

    @jtg.api.annotations.GPU
    public static void scale(float by, @GPUGlobal float[] in, @GPUGlobal float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = by * in[i];
    }

    @jtg.api.annotations.GPU
    public static void widen(boolean z, byte b, short s, char c, long l, @GPUGlobal long[] out) {
        out[0] = z ? 1 : 0;
        out[1] = b;
        out[2] = s;
        out[3] = c;
        out[4] = l;
    }

    @jtg.api.annotations.GPU
    public static void reverse(@GPUGlobal int[] data, @GPULocal int[] tile) {
        int l = GPU.get_local_id(0);
        tile[l] = data[GPU.get_global_id(0)];
        GPU.local_barrier();
        data[GPU.get_global_id(0)] = tile[GPU.get_local_size(0) - 1 - l];
    }
}
