// The binned entry point.
import jtg.api.GPU;
import oracle.Launch;

public final class Bins {
    private Bins() {}

    private static int scramble(int i) {
        return i * 0x9E3779B9 >>> 8;
    }

    @Launch(global = 65536, entry = "binned", args = "n = 65536; counts = iota 256")
    @Launch(global = 600001, entry = "binned", args = "n = 590003; counts = iota 300")
    @Launch(global = {7, 5001}, args = "n = 5; counts = iota 256")
    @Launch(global = 3, entry = "binned", args = "n = 1; counts = iota 256")
    @Launch(global = 64, args = "n = 0; counts = iota 256")
    @jtg.api.annotations.GPU
    public static void masked(int n, int[] counts) {
        int i = GPU.get_global_id(0);
        if (i < n) {
            GPU.atomic_add(counts, scramble(i) & 0xFF, i);
            GPU.atomic_sub(counts, i & 7, 3);
        }
    }

    // Halves add up exactly in any grouping. A total that nothing is added to keeps the sign of its zero.
    @Launch(global = 4096, entry = "binned", args = """
            each = 4; keys = random 16384 0 1000 repeating; totals = iota 1000; all = [0]""")
    @Launch(global = 301, entry = "binned", args = """
            each = 7; keys = random 2107 1 3 at 1; totals = [-0.0, 1, NaN]; all = [-0.0]""")
    @Launch(global = 301, args = "each = 0; keys = zeros 0; totals = [-0.0]; all = [-0.0]")
    @Launch(global = 5000, args = "each = 1; keys = random 5000 0 20000; totals = zeros 20000; all = [0]")
    @Launch(global = 301, entry = "binned", faults = true, args = """
            each = 7; keys = random 2107 0 9 but 2102:9 2103:-1 2106:70; totals = iota 9; all = [0]""")
    @jtg.api.annotations.GPU
    public static void floatTotals(int each, int[] keys, float[] totals, double[] all) {
        int i = GPU.get_global_id(0);
        for (int k = 0; k < each; k++) {
            float half = (scramble(i + k) % 8 - 3) * 0.5f;
            GPU.atomic_add(totals, keys[i * each + k], half);
            all[0] += half;
        }
    }

    @Launch(global = {211, 153}, entry = "binned", args = """
            least = random 16 0 99; most = random 16 -99 0; all = random 16 -99999 99999; parity = iota 16;
            range = [0.0, -0.0]""")
    @Launch(global = {2, 1}, entry = "binned", args = """
            least = iota 16; most = iota 16; all = iota 16; parity = iota 16; range = [NaN, -Infinity]""")
    @Launch(global = {211, 153}, entry = "general", args = """
            least = iota 16; most = iota 16; all = same least; parity = iota 16; range = [0, 0]""")
    @jtg.api.annotations.GPU
    public static void otherKinds(int[] least, long[] most, int[] all, long[] parity, float[] range) {
        int value = scramble(GPU.get_global_id(1) * 211 + GPU.get_global_id(0));
        GPU.atomic_min(least, value & 7, value - 5000);
        GPU.atomic_max(most, value & 15, -value * 1000L);
        GPU.atomic_and(all, 8 + (value & 7), value | 0xFF00);
        GPU.atomic_xor(parity, value & 15, (long) value << 20);
        if (value % 3 == 0) {
            GPU.atomic_min(range, 0, value * -0.0f);
            GPU.atomic_max(range, 1, -value * 0.25f);
        }
    }

    // The size of the grid need not be a multiple of the size of the entry point's groups.
    @Launch(global = {64, 40}, entry = "binned", args = "keys = random 2560 0 4; counts = zeros 4")
    @Launch(global = {5, 28}, args = "keys = random 140 0 4; counts = zeros 4")
    @jtg.api.annotations.GPU
    public static void rowsOfGrid(int[] keys, int[] counts) {
        GPU.atomic_inc(counts, keys[GPU.get_global_id(1) * GPU.get_global_size(0) + GPU.get_global_id(0)]);
    }
}
