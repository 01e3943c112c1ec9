// The product, product_small and tensor entry points.
import jtg.api.GPU;
import oracle.Launch;

public final class Products {
    private Products() {}

    // The sum lives in memory, so a lane beyond the edge must not add to it, nor a term beyond the last.
    @Launch(global = {128, 128}, entry = {"product", "product_small"}, args = """
            m = 128; n = 128; k = 64; a = random 8192 -9 9; b = random 8192 -9 9; c = iota 16384""")
    @Launch(global = {144, 160}, entry = {"product", "product_small"}, args = """
            m = 131; n = 133; k = 37; a = random 4847 -9 9 at 1; b = random 4921 -9 9; c = iota 17423 at 2""")
    @Launch(global = {67, 300}, entry = "product|product_small", args = """
            m = 67; n = 290; k = 1; a = random 67 -9 9; b = random 290 -9 9; c = iota 19430""")
    @Launch(global = {2, 3}, entry = "product|product_small", args = """
            m = 2; n = 2; k = 3; a = [-0.0, -0.0, -0.0, 1, 2, Infinity]; b = iota 6; c = [-0.0, -0.0, 1, 2]""")
    @Launch(global = {20, 9}, args = """
            m = 30; n = 10; k = 200; a = random 6000 -9 9; b = random 2000 -9 9; c = iota 300""")
    @Launch(global = {9, 7}, args = "m = 9; n = 7; k = 0; a = zeros 0; b = zeros 0; c = iota 63")
    @Launch(global = {20, 20}, args = "m = 20; n = 20; k = 20; a = random 400 -9 9; b = same a; c = iota 400")
    @Launch(global = {3, 5}, entry = "general", faults = true, args = """
            m = 3; n = 5; k = 2; a = iota 6; b = iota 9; c = zeros 15""")
    @jtg.api.annotations.GPU
    public static void gemm(int m, int n, int k, float[] a, float[] b, float[] c) {
        int row = GPU.get_global_id(0);
        int column = GPU.get_global_id(1);
        if (row < m && column < n) {
            c[row * n + column] *= 0.5f;
            for (int i = 0; i < k; i++) {
                c[row * n + column] += 1.5f * a[row * k + i] * b[i * n + column];
            }
        }
    }

    @Launch(global = {128, 128}, entry = {"tensor", "product|product_small"}, args = """
            n = 128; k = 128; a = random 16384 -128 128 repeating; b = random 16384 -128 128 repeating;
            c = zeros 16384""")
    @Launch(global = {144, 48}, entry = "tensor", args = """
            n = 144; k = 80; a = random 3840 -128 128; b = random 11520 -128 128; c = zeros 6912""")
    @Launch(global = {131, 5}, args = """
            n = 131; k = 64; a = random 320 -128 128; b = random 8384 -128 128; c = zeros 655""")
    @Launch(global = {33, 70}, entry = "product|product_small", args = """
            n = 33; k = 67; a = random 4690 -128 128 at 1; b = random 2211 -128 128; c = zeros 2310""")
    @jtg.api.annotations.GPU
    public static void bytes(int n, int k, byte[] a, byte[] b, int[] c) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        int sum = Integer.MAX_VALUE - column;
        for (int i = 0; i < k; i++) {
            sum += (a[row * k + i] & 255) * b[column * k + i];
        }
        c[row * n + column] = sum;
    }

    // Batched, flat, triangular in its bounds and outputs, with another inner operation and two checks.
    @Launch(global = 9800, entry = "product|product_small", args = """
            n = 70; codes = random 9800 0 50; costs = random 50 1 99; b = random 4900 1 99; out = iota 9800""")
    @Launch(global = 9, args = "n = 3; codes = iota 9; costs = random 9 1 99; b = random 9 1 99; out = iota 9")
    @Launch(global = 9800, entry = "product|product_small", faults = true, args = """
            n = 70; codes = random 9800 0 50 but 9731:50 9732:-1 9795:60; costs = random 50 1 99;
            b = random 4900 1 99; out = iota 9800""")
    @Launch(global = 4900, entry = "product|product_small", faults = true, args = """
            n = 70; codes = random 4900 0 50 but 4898:50; costs = random 50 1 99; b = random 4900 1 99 but 4693:0;
            out = iota 4900""")
    // No work-item reads above the diagonal.
    @Launch(global = 4900, entry = "product|product_small", args = """
            n = 70; codes = random 4900 0 50 but 1:50 69:-1; costs = random 50 1 99; b = random 4900 1 99;
            out = iota 4900""")
    @jtg.api.annotations.GPU
    public static void shortestPaths(int n, int[] codes, long[] costs, int[] b, long[] out) {
        int id = GPU.get_global_id(0);
        int column = id % n;
        int row = id / n % n;
        int batch = id / (n * n);
        if (column > row) {
            return;
        }
        long least = Long.MAX_VALUE;
        for (int i = 0; i <= row; i++) {
            long cost = costs[codes[(batch * n + row) * n + i]];
            least = Math.min(least, cost + 1000 / b[i * n + column]);
        }
        out[id] = least;
    }

    // A tap that is skipped must not add zero times its weight, which may be infinite.
    @Launch(global = {16, 16, 32}, entry = "product|product_small", args = """
            channels = 8; size = 16; in = random 2048 -1 1; weights = random 2304 -1 1; out = zeros 8192""")
    @Launch(global = {13, 13, 67}, entry = "product|product_small", args = """
            channels = 3; size = 13; in = random 507 -1 1; weights = random 1809 -1 1 but 0:Infinity 35:NaN;
            out = zeros 11323""")
    @Launch(global = {1, 1, 2}, args = "channels = 1; size = 1; in = [3]; weights = iota 18; out = zeros 2")
    @jtg.api.annotations.GPU
    public static void convolve(int channels, int size, float[] in, float[] weights, float[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int filter = GPU.get_global_id(2);
        float sum = 0;
        for (int c = 0; c < channels; c++) {
            for (int dy = 0; dy < 3; dy++) {
                for (int dx = 0; dx < 3; dx++) {
                    int row = y + dy - 1;
                    int column = x + dx - 1;
                    if (row >= 0 && row < size && column >= 0 && column < size) {
                        sum += in[(c * size + row) * size + column]
                                * weights[((filter * channels + c) * 3 + dy) * 3 + dx];
                    }
                }
            }
        }
        out[(filter * size + y) * size + x] = Math.max(sum, 0);
    }

    /** The thread that loads a row's scale for the group is not the one that stored it. */
    @Launch(global = {128, 128}, entry = "product|product_small", args = """
            n = 128; m = 8; a = random 1024 -9 9; b = random 1024 -9 9; scales = zeros 128; c = zeros 16384""")
    @jtg.api.annotations.GPU
    public static void storesFirst(int n, int m, float[] a, float[] b, float[] scales, float[] c) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        scales[y] = 2f;
        float sum = 0;
        for (int k = 0; k < m; k++) {
            sum += scales[y] * a[y * m + k] * b[k * n + x];
        }
        c[y * n + x] = sum;
    }
}
