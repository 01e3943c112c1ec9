// The staged entry point. A grid needs 128 groups; most of these work-items lie outside the matrices.
import jtg.api.GPU;
import oracle.Launch;

public final class Staged {
    private Staged() {}

    @Launch(global = {1024, 1024}, entry = "staged", args = """
            m = 128; n = 256; k = 32; a = random 4096 -9 9; b = random 8192 -9 9; c = zeros 32768""")
    @Launch(global = {8203, 131}, entry = "staged", args = """
            m = 77; n = 131; k = 37; a = random 2849 -9 9; b = random 4847 -9 9; c = iota 10087""")
    @Launch(global = {67, 15700}, entry = "staged", args = """
            m = 67; n = 150; k = 5; a = random 335 -9 9; b = random 750 -9 9; c = iota 10050""")
    @jtg.api.annotations.GPU
    public static void product(int m, int n, int k, float[] a, float[] b, short[] c) {
        int row = GPU.get_global_id(0);
        int column = GPU.get_global_id(1);
        if (row < m && column < n) {
            float sum = 0;
            for (int i = 0; i < k; i++) {
                sum += a[row * k + i] * b[i * n + column];
            }
            // A lane that stands in for another thread's must not add twice.
            c[row * n + column] += (short) Float.floatToIntBits(sum);
        }
    }

    // The first column leads its group and is the odd one out. Both arrays run along the turns.
    @Launch(global = {512, 1024, 2}, entry = "staged", args = """
            m = 70; n = 140; first = 3; k = 24; a = random 3360 -9 9; b = random 3360 -99 99;
            weights = random 24 -9 9; out = iota 19600""")
    @jtg.api.annotations.GPU
    public static void distances(
            int m, int n, int first, int k, double[] a, byte[] b, int[] weights, int[] out) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        int layer = GPU.get_global_id(2);
        if (row >= m || column >= n || column == 0) {
            return;
        }
        int sum = layer;
        for (int i = first; i < k; i++) {
            sum = 3 * sum + weights[i] * Math.abs((int) a[(layer * m + row) * k + i] - b[column * k + i]);
        }
        out[(layer * m + row) * n + column] = sum;
    }
}
