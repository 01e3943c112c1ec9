// A kernel without ids runs its independent loops in parallel, and ends as one thread would.
import oracle.Launch;

public final class ParallelLoops {
    @Launch(global = 1, entry = "parallel|parallel_wide", args = "a = 2.5; x = random 1021 -1 1; y = iota 1021")
    @Launch(global = 1, args = "a = 2.5; x = iota 99; y = same x")
    @Launch(global = 1, args = "a = 2.5; x = iota 0; y = iota 0")
    @Launch(global = 1, faults = true, args = "a = 1; x = iota 63; y = iota 700")
    @jtg.api.annotations.GPU
    public static void saxpy(float a, float[] x, float[] y) {
        for (int i = 0; i < y.length; i++) {
            y[i] = a * x[i] + y[i];
        }
    }

    @Launch(global = 1, entry = "parallel", args = "n = 37; a = random 1369 -1 1; b = random 1369 -1 1; c = zeros 1369")
    @Launch(global = 1, args = "n = -3; a = zeros 1; b = zeros 1; c = zeros 1")
    @jtg.api.annotations.GPU
    public static void product(int n, float[] a, float[] b, float[] c) {
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a[row * n + k] * b[k * n + column];
                }
                c[row * n + column] = sum;
            }
        }
    }

    /** Each loop needs all of the one before, and the second is serial. */
    @Launch(global = 1, entry = "parallel", args = "x = random 500 -9 9; sums = zeros 500; out = zeros 500")
    @jtg.api.annotations.GPU
    public static void stages(int[] x, int[] sums, int[] out) {
        for (int i = 1; i < x.length; i += 3) {
            sums[i] = x[i] * x[i - 1];
        }
        for (int i = 1; i < x.length; i++) {
            sums[i] += sums[i - 1];
        }
        for (int i = 0; i < x.length; i++) {
            out[i] = sums[x.length - 1 - i];
        }
    }

    /** Many iterations fault, and the first must be reported. */
    @Launch(global = 1, entry = "parallel", args = "from = random 3000 0 49; table = iota 50; out = zeros 3000")
    @Launch(global = 1, entry = "parallel", faults = true,
            args = "from = random 3000 0 60; table = iota 50; out = zeros 3000")
    @jtg.api.annotations.GPU
    public static void gather(int[] from, int[] table, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = table[from[i]];
        }
    }

    /** The last of several writes must win. */
    @Launch(global = 1, args = "to = random 3000 0 49; out = zeros 50")
    @jtg.api.annotations.GPU
    public static void scatter(int[] to, int[] out) {
        for (int i = 0; i < to.length; i++) {
            out[to[i]] = i;
        }
    }
}
