// Loops whose counters wrap, overshoot, turn round or outlive them.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Counters {
    @Launch(global = 3, args = "from = 0; to = 10; step = 3; out = zeros 6")
    @Launch(global = 3, args = "from = 10; to = 0; step = 3; out = zeros 6")
    @Launch(global = 3,
            args = "from = 2147483000; to = 2147483647; step = 0x30000001; out = zeros 6")
    @Launch(global = 3, args = "from = -2147483640; to = 5; step = -3; out = zeros 6")
    @Launch(global = 3,
            args = "from = -2147483648; to = 2147483647; step = 0x7fffffff; out = zeros 6")
    @Launch(global = 3, args = "from = 0; to = 1; step = 0; out = zeros 6")
    @jtg.api.annotations.GPU
    public static void anyStep(int from, int to, int step, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int iterations = 0;
        int k;
        for (k = from + i; k < to; k += step) {
            if (++iterations == 50) {
                break;
            }
        }
        out[2 * i] = iterations;
        out[2 * i + 1] = k;
    }

    // With no other way out, these are the loops that become counted ones.
    @Launch(global = 2, args = "from = 0; to = 10; out = zeros 8")
    @Launch(global = 2, args = "from = 7; to = -7; out = zeros 8")
    @Launch(global = 2, args = "from = 0x70000000; to = 0x78000000; out = zeros 8")
    @Launch(global = 2, args = "from = -0x7ffffff0; to = 0x70000000; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void overshoots(int from, int to, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int sum = 0;
        int k;
        for (k = from + i; k < to; k += 0x13000001) {
            sum = 31 * sum + k;
        }
        out[4 * i] = sum;
        out[4 * i + 1] = k;
        for (k = -from - i; k >= -to; k -= 0x13000001) {
            sum = 31 * sum + k;
        }
        out[4 * i + 2] = sum;
        out[4 * i + 3] = k;
    }

    @Launch(global = 3, args = "a = iota 10; last = 9; out = zeros 3")
    @Launch(global = 3, args = "a = iota 10; last = -2147483648; out = zeros 3")
    @Launch(global = 3, faults = true, args = "a = iota 10; last = 10; out = zeros 3")
    @Launch(global = 3, faults = true, args = "a = iota 10; last = 2147483647; out = zeros 3")
    @jtg.api.annotations.GPU
    public static void inclusive(@GPUGlobal int[] a, int last, @GPUGlobal int[] out) {
        int sum = 0;
        for (int k = GPU.get_global_id(0); k <= last; k++) {
            sum += a[k];
        }
        out[GPU.get_global_id(0)] = sum;
    }

    @Launch(global = 4, args = "a = iota 19; n = 19; step = 4")
    @Launch(global = 3, args = "a = iota 19; n = 20; step = 4")
    @Launch(global = 4, faults = true, args = "a = iota 19; n = 20; step = 4")
    @Launch(global = 4, faults = true, args = "a = iota 19; n = 19; step = 2147483646")
    @Launch(global = 4, faults = true, args = "a = iota 19; n = 19; step = -4")
    @jtg.api.annotations.GPU
    public static void gridStride(@GPUGlobal int[] a, int n, int step) {
        for (int k = GPU.get_global_id(0); k < n; k += step) {
            a[k] *= 3;
        }
    }

    @Launch(global = 2, args = "a = iota 10; from = 9; to = 0; out = zeros 2")
    @Launch(global = 2, faults = true, args = "a = iota 10; from = 10; to = 0; out = zeros 2")
    @Launch(global = 2, faults = true, args = "a = iota 10; from = 9; to = -1; out = zeros 2")
    @Launch(global = 2, faults = true,
            args = "a = iota 10; from = 9; to = -2147483648; out = zeros 2")
    @Launch(global = 2, args = "a = iota 10; from = 50; to = 51; out = zeros 2")
    @jtg.api.annotations.GPU
    public static void downwards(@GPUGlobal int[] a, int from, int to, @GPUGlobal int[] out) {
        int sum = 0;
        for (int k = from - GPU.get_global_id(0); k >= to; k--) {
            sum = 3 * sum + a[k];
        }
        out[GPU.get_global_id(0)] = sum;
    }

    @Launch(global = 2, args = "a = iota 10; from = 2; to = 10; out = zeros 2")
    @Launch(global = 2, args = "a = iota 10; from = 5; to = 0; out = zeros 2")
    @Launch(global = 2, faults = true, args = "a = iota 10; from = 9; to = 0; out = zeros 2")
    @jtg.api.annotations.GPU
    public static void testsLast(@GPUGlobal int[] a, int from, int to, @GPUGlobal int[] out) {
        int k = from + GPU.get_global_id(0);
        int sum = 0;
        do {
            sum += a[k];
        } while (++k < to);
        out[GPU.get_global_id(0)] = 100 * sum + k;
    }

    @Launch(global = 2, args = "a = iota 10; to = 10; out = zeros 2")
    @Launch(global = 2, faults = true, args = "a = iota 10; to = 9; out = zeros 2")
    @jtg.api.annotations.GPU
    public static void untilEqual(@GPUGlobal int[] a, int to, @GPUGlobal int[] out) {
        int sum = 0;
        for (int k = 2 * GPU.get_global_id(0); k != to; k += 2) {
            sum += a[k];
        }
        out[GPU.get_global_id(0)] = sum;
    }

    @Launch(global = 1, args = "moves = [0, 2, 9, 9, 0, 0]; out = zeros 1")
    @Launch(global = 1, faults = true, args = "moves = [0, 0, -5, 0]; out = zeros 1")
    @Launch(global = 1, faults = true, args = "moves = [0, 2147483647, 0]; out = zeros 1")
    @jtg.api.annotations.GPU
    public static void movedInside(@GPUGlobal int[] moves, @GPUGlobal int[] out) {
        for (int k = 0; k < moves.length; k++) {
            out[0]++;
            k += moves[k];
        }
    }

    @Launch(global = 2, args = "a = iota 128; n = 100; out = zeros 2")
    @Launch(global = 2, faults = true, args = "a = iota 256; n = 200; out = zeros 2")
    @jtg.api.annotations.GPU
    public static void byteCounter(@GPUGlobal int[] a, int n, @GPUGlobal int[] out) {
        int sum = 0;
        for (byte k = (byte) GPU.get_global_id(0); k < n; k++) {
            sum += a[k];
        }
        out[GPU.get_global_id(0)] = sum;
    }

    @Launch(global = 2, args = "a = iota 11; n = 10; out = zeros 20")
    @Launch(global = 2, faults = true, args = "a = iota 11; n = 10; out = zeros 14")
    @Launch(global = 2, faults = true, args = "a = iota 9; n = 9; out = zeros 20")
    @jtg.api.annotations.GPU
    public static void secondCounter(@GPUGlobal int[] a, int n, @GPUGlobal int[] out) {
        int kept = 10 * GPU.get_global_id(0);
        int previous = 0;
        for (int k = 0; k < n; k++) {
            if (a[previous] % 2 == 0) {
                out[kept++] = a[k];
            }
            previous = k + 1;
        }
        out[10 * GPU.get_global_id(0)] += a[previous];
    }

    @Launch(global = 3, args = "a = iota 40; limit = 40; out = zeros 3")
    @Launch(global = 3, faults = true, args = "a = iota 32; limit = 40; out = zeros 3")
    @Launch(global = 3, args = "a = iota 40; limit = -1; out = zeros 3")
    @jtg.api.annotations.GPU
    public static void movingBound(@GPUGlobal int[] a, int limit, @GPUGlobal long[] out) {
        long sum = 0;
        for (int k = GPU.get_global_id(0) + 1; k < limit; k *= 2) {
            sum += a[k];
        }
        for (int low = 0, high = limit - 1; low < high; low++, high -= 2) {
            sum = 3 * sum + a[low] - a[high];
        }
        for (long k = Long.MAX_VALUE - 5 - GPU.get_global_id(0); k > 0; k += 2) {
            sum += k;
        }
        out[GPU.get_global_id(0)] = sum;
    }

    // A load that a loop of no iterations never makes must not be made, or checked, ahead of it.
    @Launch(global = 4, args = "a = zeros 0; n = 0; by = 0; out = iota 4")
    @Launch(global = 4, args = "a = iota 6; n = 3; by = 2; out = iota 4")
    @Launch(global = 4, faults = true, args = "a = iota 6; n = 1; by = 0; out = iota 4")
    @jtg.api.annotations.GPU
    public static void noIterations(@GPUGlobal int[] a, int n, int by, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        for (int k = 0; k < n; k++) {
            out[i] += a[5] + 100 / by;
        }
    }
}
