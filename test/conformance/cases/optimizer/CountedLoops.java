// Loops that become counted under a guard, and variables that follow their counters.
import jtg.api.GPU;
import oracle.Launch;

public final class CountedLoops {
    private CountedLoops() {}

    @Launch(global = 2, args = "from = -2; to = 2; step = 3; out = zeros 4")
    @Launch(global = 2, args = "from = 9; to = -9; step = 3; out = zeros 4")
    @Launch(global = 2, args = "from = 2147483640; to = 2147483646; step = 0x70000001; out = zeros 4")
    @Launch(global = 2, args = "from = 2147483640; to = -2147483648; step = 5; out = zeros 4")
    @jtg.api.annotations.GPU
    public static void followers(int from, int to, int step, int[] out) {
        int i = GPU.get_global_id(0);
        int place = i;
        int hash = 0;
        for (int outer = from + i; outer <= to; outer++) {
            for (int inner = from; inner <= to; inner++) {
                hash = 31 * hash + place;
                place += step;
            }
            place--;
        }
        out[2 * i] = hash;
        out[2 * i + 1] = place;
    }

    @Launch(global = 1, entry = "fast", args = "ends = [5]; out = iota 8")
    @Launch(global = 1, entry = "general", args = "ends = [5, 0, 0, 0, 0, 0]; out = same ends")
    @Launch(global = 1, faults = true, args = "ends = [9]; out = iota 8")
    @jtg.api.annotations.GPU
    public static void endInMemory(int[] ends, int[] out) {
        int i = GPU.get_global_id(0);
        for (int k = 0; k < ends[i]; k++) {
            out[k] = 2;
        }
    }

    @Launch(global = 3, entry = "fast", args = """
            start = [0, 0, 9, 21]; columns = random 21 0 5; x = random 5 -9 9; y = iota 3""")
    @Launch(global = 1, args = "start = [4, 4]; columns = zeros 0; x = zeros 0; y = iota 1")
    @Launch(global = 1, faults = true, args = "start = [0, 8]; columns = iota 8; x = zeros 0; y = iota 1")
    @Launch(global = 1, faults = true, args = "start = [0, 8]; columns = iota 8; x = iota 6; y = iota 1")
    @Launch(global = 1, faults = true, args = "start = [0, 8]; columns = iota 6; x = iota 8; y = iota 1")
    @Launch(global = 1, faults = true, args = """
            start = [0, 4]; columns = [0, -2000000000, 2000000000]; x = iota 8; y = iota 1""")
    @jtg.api.annotations.GPU
    public static void gathers(int[] start, int[] columns, float[] x, float[] y) {
        int row = GPU.get_global_id(0);
        for (int entry = start[row]; entry < start[row + 1]; entry++) {
            int column = columns[entry];
            y[row] += x[column];
            y[row] *= x[column] + entry;
        }
    }

    @Launch(global = {3, 2}, entry = "fast", args = "n = 3; iterations = 5; sums = iota 6; counts = iota 6")
    @Launch(global = {3, 2}, args = "n = 3; iterations = 0; sums = iota 6; counts = iota 6")
    @Launch(global = {3, 2}, args = "n = 2000000000; iterations = 0; sums = zeros 0; counts = zeros 0")
    @Launch(global = {3, 2}, entry = "general", args = "n = 3; iterations = 5; sums = iota 6; counts = same sums")
    @jtg.api.annotations.GPU
    public static void accumulates(int n, int iterations, int[] sums, int[] counts) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        for (int k = 0; k < iterations; k++) {
            sums[y * n + x] += k * counts[y * n + x];
            counts[y * n + x] ^= sums[y * n + x];
        }
    }

    @Launch(global = 1, args = "first = 7; data = iota 8")
    @Launch(global = 1, faults = true, args = "first = 8; data = iota 8")
    @Launch(global = 1, faults = true, args = "first = -8; data = iota 8")
    @jtg.api.annotations.GPU
    public static void halving(int first, int[] data) {
        for (int k = first; k > 0; k >>= 1) {
            data[k] += k;
        }
        for (int k = first; k < -1; k >>= 1) {
            data[first - k] += k;
        }
    }
}
