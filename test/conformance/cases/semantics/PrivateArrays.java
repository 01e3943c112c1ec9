// A small array made in the kernel belongs to one work-item and starts as zeros every time it is made.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class PrivateArrays {
    @Launch(global = 16, args = "values = random 64 -20 20; floats = zeros 32; ints = zeros 32")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] values, @GPUGlobal float[] floats, @GPUGlobal int[] ints) {
        int i = GPU.get_global_id(0);
        float[] bins = new float[4];
        for (int k = 0; k < 4; k++) {
            bins[values[4 * i + k] & 3] += 1.5f + k;
        }
        floats[2 * i] = bins[i & 3];
        floats[2 * i + 1] = bins[0] + 2 * bins[1] + 4 * bins[2] + 8 * bins[bins.length - 1];

        int total = 0;
        for (int round = 0; round < 3; round++) {
            byte[] fresh = new byte[3];
            fresh[(round + i) % 3] += 100 + 20 * round;
            total = total * 7 + fresh[0] + 2 * fresh[1] + 3 * fresh[2];
        }
        ints[2 * i] = total;

        int[] sorted = {values[4 * i], values[4 * i + 1], 0, values[4 * i + 3]};
        for (int k = 1; k < sorted.length; k++) {
            int v = sorted[k];
            int j = k;
            while (j > 0 && sorted[j - 1] > v) {
                sorted[j] = sorted[--j];
            }
            sorted[j] = v;
        }
        int packed = 0;
        for (int v : sorted) {
            packed = packed * 64 + v + 20;
        }
        ints[2 * i + 1] = packed;
    }
}
