// Arguments that share memory see each other's stores, in the work-item's order.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Aliasing {
    @Launch(global = 64, entry = "fast", args = "a = iota 64; b = iota 64; seen = zeros 64")
    @Launch(global = 64, entry = "general", args = "a = iota 64; b = same a; seen = zeros 64")
    @Launch(global = 64, entry = "general", args = "a = iota 64; b = iota 64; seen = same b")
    @jtg.api.annotations.GPU
    public static void storeThenLoad(
            @GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal int[] seen) {
        int i = GPU.get_global_id(0);
        int before = b[i];
        a[i] = before + 100;
        seen[i] = b[i] - before;
    }

    @Launch(global = 40, entry = "fast", args = "a = iota 40; b = same a; sum = zeros 40")
    @jtg.api.annotations.GPU
    public static void readTwice(@GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal int[] sum) {
        int i = GPU.get_global_id(0);
        sum[i] = a[i] + b[i];
    }

    @Launch(global = 40, entry = "general", twin = "overlapByOne",
            args = "a = iota 81; b = slice a 1 80")
    @jtg.api.annotations.GPU
    public static void overlapping(@GPUGlobal int[] a, @GPUGlobal int[] b) {
        int i = 2 * GPU.get_global_id(0);
        int before = b[i];
        a[i + 1] = 1000 + i;
        a[i] = b[i] - before;
    }

    public static void overlapByOne(int[] a, int[] b) {
        int i = 2 * GPU.get_global_id(0);
        int before = b[i + 1];
        a[i + 1] = 1000 + i;
        a[i] = b[i + 1] - before;
    }

    @Launch(global = 32, entry = "wide", twin = "neighbours",
            args = "all = iota 70; a = slice all 0 32; b = slice all 32 32")
    @Launch(global = 32, entry = "fast", twin = "oddNeighbours",
            args = "all = iota 70; a = slice all 1 32; b = slice all 33 32")
    @jtg.api.annotations.GPU
    public static void adjacent(@GPUGlobal int[] all, @GPUGlobal int[] a, @GPUGlobal int[] b) {
        int i = GPU.get_global_id(0);
        b[i] = -a[i];
    }

    public static void neighbours(int[] all, int[] a, int[] b) {
        all[32 + GPU.get_global_id(0)] = -all[GPU.get_global_id(0)];
    }

    public static void oddNeighbours(int[] all, int[] a, int[] b) {
        all[33 + GPU.get_global_id(0)] = -all[1 + GPU.get_global_id(0)];
    }

    @Launch(global = 8, args = "sums = iota 64; terms = iota 64")
    @Launch(global = 8, args = "sums = iota 64; terms = same sums")
    @jtg.api.annotations.GPU
    public static void accumulate(@GPUGlobal long[] sums, @GPUGlobal long[] terms) {
        int base = 8 * GPU.get_global_id(0);
        for (int k = 0; k < 8; k++) {
            sums[base + 3] += terms[base + k];
        }
    }
}
