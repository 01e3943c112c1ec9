// The split_wide and split entry points. The terms are whole numbers, so that any order gives exact sums.
import jtg.api.GPU;
import jtg.api.annotations.GPUOptimize;
import oracle.Launch;

public final class RegroupedSums {
    private RegroupedSums() {}

    @Launch(global = 7, entry = {"split_wide", "split"}, args = """
            n = 4112; a = random 28784 -9 9 repeating; b = random 28784 -9 9 repeating; x = random 4112 -9 9;
            y = iota 7""")
    @Launch(global = 301, entry = {"split_wide", "split"}, args = """
            n = 16; a = random 4816 -9 9; b = random 4816 -9 9; x = random 16 -9 9; y = iota 301""")
    @Launch(global = 5, entry = "split", args = """
            n = 1301; a = random 6505 -9 9 at 1; b = random 6505 -9 9; x = random 1301 -9 9; y = iota 5""")
    @Launch(global = 3, entry = "split", args = """
            n = 1; a = random 3 -9 9; b = random 3 -9 9; x = random 1 -9 9; y = iota 3""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void twoProducts(int n, byte[] a, short[] b, int[] x, float[] y) {
        int row = GPU.get_global_id(0);
        float first = y[row];
        for (int i = 0; i < n; i++) {
            first += (float) a[row * n + i] * x[i];
        }
        double second = 0;
        for (int i = 0; i < n; i++) {
            second -= b[row * n + i];
        }
        y[row] = first + (float) second;
    }

    @Launch(global = 3, entry = {"split_wide", "split"}, args = """
            n = 2056; data = random 6168 -9 9; out = zeros 6168""")
    @Launch(global = 70, entry = {"split_wide", "split"}, args = """
            n = 40; data = random 2800 -9 9; out = zeros 2800""")
    @Launch(global = 9, entry = "split", args = """
            n = 333; data = random 2997 -9 9; out = zeros 2997""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void severalPasses(int n, int[] data, float[] out) {
        int first = GPU.get_global_id(0) * n;
        float largest = Float.NEGATIVE_INFINITY;
        float positive = 0;
        for (int i = 0; i < n; i++) {
            largest = Math.max(largest, data[first + i]);
            if (data[first + i] > 0) {
                positive += data[first + i];
            }
        }
        float sum = 0;
        for (int i = 0; i < n; i++) {
            out[first + i] = data[first + i] - largest;
            sum += out[first + i];
        }
        for (int i = 0; i < n; i++) {
            out[first + i] += sum + positive;
        }
    }

    @Launch(global = 72, entry = {"split_wide", "split"}, args = """
            n = 72; rows = 300; a = random 21600 -9 9 repeating; y = zeros 72""")
    @Launch(global = 13, entry = "split", args = """
            n = 13; rows = 1001; a = random 13013 -9 9 repeating; y = zeros 13""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void columns(int n, int rows, short[] a, float[] y) {
        int column = GPU.get_global_id(0);
        float sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += a[i * n + column];
        }
        y[column] = sum;
    }

    @Launch(global = 90, entry = "split", args = """
            n = 90; from = random 8100 0 50; table = random 50 -9 9; y = zeros 90""")
    @Launch(global = 90, entry = "split", faults = true, args = """
            n = 90; from = random 8100 0 50 but 3600:50 3605:-1 1:50; table = random 50 -9 9; y = zeros 90""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void triangleOfGathers(int n, int[] from, int[] table, float[] y) {
        int row = GPU.get_global_id(0);
        float sum = 0;
        for (int i = 0; i <= row; i++) {
            sum += table[from[row * n + i]];
        }
        y[row] = sum;
    }
}
