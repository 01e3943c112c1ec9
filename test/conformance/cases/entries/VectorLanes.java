// What a CPU's vectors speculate on, at the edges where that must fail; and its staged rows and totals.
import jtg.api.GPU;
import oracle.Launch;

public final class VectorLanes {
    private VectorLanes() {}

    /** Each launch has a wrap, a change of sign or a multiple of the divisor inside a vector. */
    @Launch(global = 200, args = "from = 2147483600; edge = 2147483640; by = 37; out = zeros 200")
    @Launch(global = 200, args = "from = -101; edge = -3; by = 64; out = zeros 200")
    @Launch(global = 200, args = "from = -2147483597; edge = -2147483640; by = -50; out = zeros 200")
    @Launch(global = 200, args = "from = 1000; edge = 1064; by = 2147483647; out = zeros 200")
    @Launch(global = 200, args = "from = 2147483400; edge = 0; by = 3; out = zeros 200")
    @jtg.api.annotations.GPU
    public static void pieces(int from, int edge, int by, int[] out) {
        int i = GPU.get_global_id(0);
        int up = from + i;
        int down = from - 3 * i;
        int hash = (up < edge ? 1 : 0) + (down >= edge ? 2 : 0) + (up == edge ? 4 : 0) + (down != edge ? 8 : 0)
                + (Integer.compareUnsigned(up, edge) <= 0 ? 16 : 0) + (up > down ? 32 : 0);
        hash = 31 * hash + Math.min(up, edge);
        hash = 31 * hash + Math.max(down, edge);
        hash = 31 * hash + (up < 0 ? -up : up);
        hash = 31 * hash + up / by;
        out[i] = 31 * hash + up % by;
    }

    /** One speculation at a time, so that no other's failure hides it. */
    @Launch(global = {150, 6}, args = "from = 2147483570; edge = 2147483600; out = zeros 900")
    @Launch(global = {150, 6}, args = "from = -77; edge = -9; out = zeros 900")
    @Launch(global = {150, 6}, args = "from = 1000; edge = 1041; out = zeros 900")
    @Launch(global = {150, 6}, args = "from = 2147483570; edge = -2147483648; out = zeros 900")
    @jtg.api.annotations.GPU
    public static void eachPiece(int from, int edge, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int up = from + x;
        int value = 0;
        for (int iteration = 0; iteration < y + 1; iteration++) {
            value += out.length / (iteration + 1);
            if (iteration == 5) {
                value += up >> 10;
            } else if (iteration == 4) {
                value += up & 1023;
            } else if (iteration == 3) {
                value += up == edge ? 7 : 0;
            } else if (iteration == 2) {
                value += Math.max(up, edge);
            } else if (iteration == 1) {
                value += up <= edge ? 5 : 0;
            }
        }
        out[y * 150 + x] = value;
    }

    @Launch(global = 203, args = "by = 1; x = mixed 203; y = random 203 1 2147483647; out = zeros 812")
    @Launch(global = 203, args = "by = -1; x = mixed 203; y = random 203 -9 -1; out = zeros 812")
    @Launch(global = 203, args = "by = 49; x = iota 203; y = random 203 1 50; out = zeros 812")
    @Launch(global = 203, args = "by = -2147483648; x = mixed 203; y = random 203 -2147483648 -1; out = zeros 812")
    @jtg.api.annotations.GPU
    public static void quotients(int by, int[] x, int[] y, int[] out) {
        int i = GPU.get_global_id(0);
        out[4 * i] = x[i] / by;
        out[4 * i + 1] = x[i] % y[i];
        out[4 * i + 2] = Integer.divideUnsigned(x[i], by);
        out[4 * i + 3] = Integer.remainderUnsigned(x[i], y[i]);
    }

    /** The arrays end at the last element that is used. */
    @Launch(global = 100, args = "b = random 298 -128 128; s = random 100 -99 99; d = random 496 -1 1; out = zeros 100")
    @jtg.api.annotations.GPU
    public static void strides(byte[] b, short[] s, double[] d, double[] out) {
        int i = GPU.get_global_id(0);
        double sum = b[3 * i] + s[99 - i] + d[495 - 5 * i];
        if (sum > -60) {
            out[99 - i] = sum + b[297 - 3 * i];
        }
    }

    @Launch(global = 37, args = "n = 139; skip = 5; b = random 5143 -128 128; s = random 5143 -99 99; d = random 5143 -1 1")
    @Launch(global = 64, args = "n = 3; skip = -1; b = random 192 -128 128; s = random 192 -99 99; d = random 192 -1 1")
    @Launch(global = 37, args = "n = -4; skip = 5; b = zeros 1; s = zeros 1; d = zeros 1")
    @jtg.api.annotations.GPU
    public static void rows(int n, int skip, byte[] b, short[] s, double[] d) {
        int row = GPU.get_global_id(0);
        if (row == skip) {
            return;
        }
        double sum = 0;
        for (int k = row * n; k < row * n + n; k++) {
            sum = sum / 3 + d[k] * b[k];
            d[k] = sum;
            s[k] += (short) sum;
            b[k] = (byte) s[k];
        }
    }

    /** The end wraps for some work-items, which then have no iterations. */
    @Launch(global = 70, args = "from = 2147483600; count = 20; out = zeros 70")
    @jtg.api.annotations.GPU
    public static void shiftedLoop(int from, int count, int[] out) {
        int start = from + GPU.get_global_id(0);
        int hash = 1;
        for (int k = start; k < start + count; k++) {
            hash = 31 * hash + k;
        }
        out[GPU.get_global_id(0)] = hash;
    }

    /** A thread keeps totals only for the first elements. */
    @Launch(global = 300, args = "keys = random 300 0 900; sums = iota 900; least = iota 900; masks = mixed 2")
    @jtg.api.annotations.GPU
    public static void totals(int[] keys, int[] sums, int[] least, int[] masks) {
        int i = GPU.get_global_id(0);
        GPU.atomic_sub(sums, keys[i], i);
        GPU.atomic_min(least, keys[i], 500 - i);
        if (keys[i] % 7 == 0) {
            GPU.atomic_and(masks, 1, ~(1 << i));
        }
    }
}
