// Loops whose checks are judged together must still fault in the very iteration that Java does.
import jtg.api.GPU;
import oracle.Launch;

public final class BatchedChecks {
    private BatchedChecks() {}

    @Launch(global = 1, args = "span = [1, 6]; at = [9, 0, 3, 2, 1, 3]; x = iota 4; out = iota 1")
    @Launch(global = 1, args = "span = [9, -9]; at = zeros 0; x = zeros 0; out = iota 1")
    @Launch(global = 1, faults = true, args = "span = [0, 5]; at = [1, 2, 4, 9, 0]; x = iota 4; out = iota 1")
    @Launch(global = 1, faults = true, args = "span = [0, 6]; at = [1, 2, 3, -1, 0]; x = iota 4; out = iota 1")
    @Launch(global = 1, faults = true, args = "span = [0, 4]; at = [1, 2, 3]; x = iota 4; out = iota 1")
    @Launch(global = 1, faults = true, args = "span = [-1, 2]; at = [1, 2, 3]; x = iota 4; out = iota 1")
    @Launch(global = 1, faults = true, args = "span = [0, 1]; at = [0]; x = zeros 0; out = iota 1")
    @Launch(global = 1, faults = true,
            args = "span = [-2147483648, 2147483647]; at = [0]; x = iota 4; out = iota 1")
    @jtg.api.annotations.GPU
    public static void gather(int[] span, int[] at, long[] x, long[] out) {
        long sum = 0;
        for (int k = span[0]; k < span[1]; k++) {
            sum = sum * 3 + x[at[k]];
        }
        out[GPU.get_global_id(0)] = sum;
    }

    // In wrapping arithmetic, the last index of the third launch is 0 again.
    @Launch(global = 1, args = "shape = [4, 3, 0]; x = iota 10")
    @Launch(global = 1, args = "shape = [4, -3, 9]; x = iota 10")
    @Launch(global = 1, faults = true, args = "shape = [5, 1073741824, 0]; x = iota 10")
    @Launch(global = 1, faults = true, args = "shape = [4, -3, 8]; x = iota 10")
    @Launch(global = 1, faults = true, args = "shape = [4, 3, 1]; x = iota 10")
    @jtg.api.annotations.GPU
    public static void strided(int[] shape, int[] x) {
        int iterations = shape[0];
        int stride = shape[1];
        int start = shape[2];
        for (int k = 0; k < iterations; k++) {
            x[start + k * stride] += k + 1;
        }
    }

    @Launch(global = 1, args = "n = 5000; next = [1, 2, 0]; out = iota 1")
    @Launch(global = 1, faults = true, args = "n = 2147483647; next = [1, 2, 3]; out = iota 1")
    @Launch(global = 1, faults = true, args = "n = 9; next = [1, 2, 3]; out = iota 1")
    @jtg.api.annotations.GPU
    public static void chase(int n, int[] next, int[] out) {
        int node = 0;
        for (int k = 0; k < n; k++) {
            node = next[node];
        }
        out[GPU.get_global_id(0)] = node;
    }
}
