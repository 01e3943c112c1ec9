// Array references that are chosen at run time, across address spaces too.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class References {
    static final int[] SQUARES = {0, 1, 4, 9, 16};

    static int sum(int[] array) {
        int total = 0;
        for (int value : array) {
            total = 3 * total + value;
        }
        return total;
    }

    @Launch(global = 16, local = 4,
            args = "a = iota 7; fixed = [5, 6]; near = zeros 4; at = 1; out = zeros 16")
    @Launch(global = 16, local = 4, faults = true,
            args = "a = iota 7; fixed = [5, 6]; near = zeros 4; at = 2; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void anySpace(
            @GPUGlobal int[] a, @GPUConstant int[] fixed, @GPULocal int[] near, int at, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        near[GPU.get_local_id(0)] = i;
        GPU.local_barrier();
        int[] own = {i, -i, 9};
        int[] chosen = switch (i % 5) {
            case 0 -> a;
            case 1 -> fixed;
            case 2 -> near;
            case 3 -> own;
            default -> SQUARES;
        };
        out[i] = sum(chosen) + 1000 * chosen[at];
    }

    @Launch(global = 6, args = "a = iota 6; b = random 6 0 9; c = zeros 6")
    @Launch(global = 6, args = "a = iota 6; b = random 6 0 9; c = same a")
    @Launch(global = 6, faults = true, args = "a = iota 6; b = random 6 0 9; c = zeros 5")
    @jtg.api.annotations.GPU
    public static void rotated(@GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal int[] c) {
        int i = GPU.get_global_id(0);
        for (int iteration = 0; iteration < i; iteration++) {
            b[i] += 2 * a[i] + 1;
            int[] held = a;
            a = b;
            b = c;
            c = held;
        }
    }

    // Each iteration makes a new array of zeros, and stores through one name show through the other.
    @Launch(global = 12, args = "out = zeros 12")
    @jtg.api.annotations.GPU
    public static void privateArrays(@GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int[] even = new int[3];
        int[] odd = new int[5];
        int total = 0;
        for (int iteration = 0; iteration < i; iteration++) {
            int[] fresh = new int[4];
            fresh[iteration & 3] += iteration + 1;
            int[] target = iteration % 2 == 0 ? even : odd;
            target[iteration % target.length] += sum(fresh);
            total += even[0] + odd[1];
        }
        int[] copy = odd.clone();
        System.arraycopy(odd, 0, odd, 1, i % 5);
        java.util.Arrays.fill(even, 1, 1 + i % 3, 7);
        out[i] = total + sum(even) + 5 * sum(odd) + 11 * sum(copy);
    }

    @Launch(global = 6, args = "limit = 3; out = zeros 6")
    @Launch(global = 6, faults = true, args = "limit = 4; out = zeros 6")
    @jtg.api.annotations.GPU
    public static void nested(int limit, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int[][] grid = new int[2][3];
        int[] row = grid[i & 1];
        for (int k = 0; k < limit; k++) {
            row[k] = i + k;
        }
        out[i] = sum(grid[0]) - sum(grid[1]) + grid[i / 3][i % 3];
    }
}
