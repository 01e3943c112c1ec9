// The resident and streamed entry points: loops along rows and down columns.
import jtg.api.GPU;
import oracle.Launch;

public final class Rows {
    private Rows() {}

    // A float sum must keep its order across chunks.
    @Launch(global = 64, entry = "streamed", args = """
            rows = 64; n = 256; a = random 16384 -1 1; x = random 256 -1 1; y = iota 64""")
    @Launch(global = 320, entry = "streamed", args = """
            rows = 301; n = 131; a = random 39431 -1 1 repeating at 1; x = random 131 -1 1; y = iota 301""")
    @Launch(global = 9, entry = "streamed", args = """
            rows = 9; n = 4099; a = random 36891 -1 1 repeating; x = random 4099 -1 1; y = iota 9""")
    @Launch(global = 3, entry = "streamed", args = "rows = 2; n = 1; a = [2, 3]; x = [5]; y = iota 3")
    @Launch(global = 40, args = "rows = 40; n = 0; a = zeros 0; x = zeros 0; y = iota 40")
    @Launch(global = 40, args = "rows = 40; n = -3; a = zeros 0; x = zeros 0; y = iota 40")
    @Launch(global = 40, entry = "general", faults = true, args = """
            rows = 40; n = 9; a = iota 359; x = iota 9; y = iota 40""")
    @jtg.api.annotations.GPU
    public static void matVec(int rows, int n, float[] a, float[] x, float[] y) {
        int row = GPU.get_global_id(0);
        if (row < rows) {
            float sum = 0;
            for (int j = 0; j < n; j++) {
                sum += a[row * n + j] * x[j];
            }
            y[row] = sum;
        }
    }

    // Three passes, of which the last reads what the second stored.
    @Launch(global = 48, entry = "resident", args = "n = 128; in = random 6144 -4 4; out = zeros 6144")
    @Launch(global = 37, entry = "resident", args = """
            n = 1001; in = random 37037 -4 4 repeating; out = zeros 37037 at 3""")
    @Launch(global = 300, entry = "resident", args = """
            n = 5; in = random 1500 -4 4 but 0:NaN 9:NaN 12:Infinity; out = zeros 1500""")
    @Launch(global = 2, entry = "resident", args = "n = 2; in = [-0.0, 0.0, 0.0, -0.0]; out = iota 5")
    @Launch(global = 7, entry = "resident", args = "n = 1; in = iota 7; out = zeros 7")
    @Launch(global = 3, args = "n = 9001; in = random 27003 -4 4 repeating; out = zeros 27003")
    @Launch(global = 37, entry = "resident", faults = true, args = """
            n = 200; in = random 7400 -4 4 but 7250:-9 7399:-9; out = zeros 7400""")
    @Launch(global = 7, entry = "general", args = "n = 33; in = random 231 -4 4; out = same in")
    @Launch(global = 7, entry = "general", faults = true, args = "n = 0; in = zeros 0; out = zeros 0")
    @jtg.api.annotations.GPU
    public static void normalize(int n, float[] in, float[] out) {
        int base = GPU.get_global_id(0) * n;
        float top = in[base];
        for (int j = 1; j < n; j++) {
            top = Math.max(top, in[base + j]);
        }
        float sum = 0;
        for (int j = 0; j < n; j++) {
            if (in[base + j] < -5) {
                throw new IllegalArgumentException("out of range");
            }
            out[base + j] = 1 / (1 + top - in[base + j]);
            sum += out[base + j];
        }
        for (int j = 0; j < n; j++) {
            out[base + j] /= sum;
        }
    }

    // Of a row's bad keys the first must be reported, and a key comes before a divisor of the same iteration.
    @Launch(global = 70, entry = "streamed", args = """
            n = 300; keys = random 21000 0 9 repeating; table = random 9 1 99; sums = zeros 21000; best = zeros 70""")
    @Launch(global = 70, entry = "streamed", faults = true, args = """
            n = 300; keys = random 21000 0 9 repeating but 3007:11 3008:-2 3290:9; table = random 9 1 99;
            sums = zeros 21000; best = zeros 70""")
    @Launch(global = 5, entry = "streamed", faults = true, args = """
            n = 2500; keys = random 12500 0 8 repeating but 12400:8 12499:77; table = random 9 1 99 but 8:0;
            sums = zeros 12500; best = zeros 5""")
    @Launch(global = 1, faults = true, args = "n = 1; keys = [9]; table = iota 9; sums = [0]; best = [0]")
    @jtg.api.annotations.GPU
    public static void checkedScan(int n, byte[] keys, int[] table, short[] sums, int[] best) {
        int row = GPU.get_global_id(0);
        int sum = 0;
        int top = -1;
        int where = -1;
        for (int j = 0; j < n; j++) {
            int weight = table[keys[row * n + j]];
            int value = 1000 / weight;
            sum += value;
            if (value > top) {
                top = value;
                where = j;
            }
            if (value != top) {
                sums[row * n + j] = (short) sum;
            }
        }
        best[row] = where;
    }

    @Launch(global = 64, entry = "streamed", args = """
            rows = 256; n = 64; data = random 16384 -9 9 repeating; mean = iota 64; above = iota 64""")
    @Launch(global = 320, entry = "streamed", args = """
            rows = 77; n = 301; data = random 23177 -9 9 repeating; mean = iota 301 at 1; above = iota 301""")
    @Launch(global = 3, entry = "streamed", args = """
            rows = 2051; n = 3; data = random 6153 -9 9; mean = iota 3; above = iota 3""")
    @Launch(global = 8, args = "rows = 0; n = 5; data = zeros 0; mean = iota 5; above = iota 5")
    @Launch(global = 40, entry = "streamed", faults = true, args = """
            rows = 300; n = 40; data = random 12000 -9 9 repeating but 11999:NaN; mean = iota 40; above = iota 40""")
    @jtg.api.annotations.GPU
    public static void columns(int rows, int n, double[] data, double[] mean, long[] above) {
        int column = GPU.get_global_id(0);
        if (column >= n) {
            return;
        }
        mean[column] = 0;
        long count = 0;
        for (int i = 0; i < rows; i++) {
            double value = data[i * n + column];
            assert value == value;
            mean[column] += value;
            count += value > 2 ? 1 : 0;
        }
        mean[column] /= rows;
        above[column] = count;
    }

    // Each iteration reads what an earlier one stored, so a chunk that was loaded ahead would be stale.
    @Launch(global = 33, args = "n = 300; lag = 1; step = 1; data = random 9900 -9 9 repeating")
    @Launch(global = 33, args = "n = 300; lag = 130; step = 1; data = random 9900 -9 9 repeating")
    @Launch(global = 33, args = "n = 300; lag = 0; step = 1; data = random 9900 -9 9 repeating")
    @Launch(global = 33, args = "n = 300; lag = 0; step = 0; data = random 9900 -9 9 repeating")
    @jtg.api.annotations.GPU
    public static void throughMemory(int n, int lag, int step, int[] data) {
        int base = GPU.get_global_id(0) * n;
        for (int j = lag; j < n; j++) {
            data[base + j * step] += 3 * data[base + j - lag] + 1;
        }
    }
}
