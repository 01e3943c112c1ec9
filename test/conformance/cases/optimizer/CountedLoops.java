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
