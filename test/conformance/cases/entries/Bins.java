// The binned entry point, which needs a grid of 2^19 work-items.
import jtg.api.GPU;
import oracle.Launch;

public final class Bins {
    private Bins() {}

    private static int scramble(int i) {
        return i * 0x9E3779B9 >>> 8;
    }

    @Launch(global = 524288, entry = "binned", args = "n = 524288; counts = iota 256")
    @Launch(global = 600001, entry = "binned", args = "n = 590003; counts = iota 300")
    @Launch(global = {7, 75001}, entry = "binned", args = "n = 5; counts = iota 256")
    @Launch(global = 1000, entry = "fast", args = "n = 1000; counts = iota 256")
    @jtg.api.annotations.GPU
    public static void masked(int n, int[] counts) {
        int i = GPU.get_global_id(0);
        if (i < n) {
            GPU.atomic_add(counts, scramble(i) & 0xFF, i);
            GPU.atomic_sub(counts, i & 7, 3);
        }
    }

    @Launch(global = 530001, entry = "binned", args = "counts = iota 4096")
    @Launch(global = 530001, entry = "binned", args = "counts = iota 3")
    @Launch(global = 530001, entry = "fast", args = "counts = iota 4097")
    @jtg.api.annotations.GPU
    public static void asLongAsTheArray(int[] counts) {
        GPU.atomic_add(counts, scramble(GPU.get_global_id(0)) % counts.length, 1);
    }

    @Launch(global = {811, 653}, entry = "binned", args = """
            least = random 16 0 99; most = random 16 -99 0; all = random 16 -99999 99999;
            parity = iota 16""")
    @Launch(global = {811, 653}, entry = "general", args = """
            least = iota 16; most = iota 16; all = same least; parity = iota 16""")
    @jtg.api.annotations.GPU
    public static void otherKinds(int[] least, int[] most, int[] all, int[] parity) {
        int value = scramble(GPU.get_global_id(1) * 811 + GPU.get_global_id(0));
        GPU.atomic_min(least, value & 7, value - 5000);
        GPU.atomic_max(most, value & 15, -value);
        GPU.atomic_and(all, 8 + (value & 7), value | 0xFF00);
        GPU.atomic_xor(parity, value & 15, value);
    }
}
