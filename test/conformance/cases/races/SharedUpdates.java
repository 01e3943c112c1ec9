// Plain updates of elements that work-items share. No result depends on their order.
import jtg.api.GPU;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;
import oracle.Launch;

public final class SharedUpdates {
    private SharedUpdates() {}

    @GPUStruct
    public static final class Tally {
        public int count;
        public float most;
    }

    private static void bump(int[] cells, int at, int by) {
        cells[at] = cells[at] + by;
    }

    @Launch(global = 20000, args = "x = random 20000 -999 999; bins = iota 8; r = iota 16; flags = [0, 1, 0, 1]")
    @Launch(global = 64, faults = true, args = "x = iota 64; bins = iota 7; r = iota 16; flags = zeros 4")
    @jtg.api.annotations.GPU
    public static void integers(int[] x, int[] bins, int[] r, boolean[] flags) {
        int i = GPU.get_global_id(0);
        int v = x[i];
        bins[v & 7]++;
        for (int k = 0; k < (i & 3); k++) {
            bump(bins, x[i] + k & 7, k);
        }
        r[0] += v;
        if (v > 0) {
            r[1]++;
        }
        r[1] -= v;
        r[2] &= v | 0xF3;
        r[3] |= v & 0x505;
        r[4] ^= v * i;
        r[5] = Math.min(r[5], v);
        r[6] = v > r[6] ? v : r[6];
        if (x[i] * i > r[7]) {
            r[7] = x[i] * i;
        }
        if (v >= 0 && v < 3 && i > r[13 + v]) {
            r[13 + v] = i;
        }
        r[8] *= v | 1;
        r[12] = v > 0 ? r[12] + v : r[12] - 1;
        r[9] = r[9] * 31 + 7;
        r[10]++;
        if (r[10] == 1009) {
            r[10] = 0;
        }
        int sum = r[11];
        for (int k = 0; k < (v & 3); k++) {
            sum += x[k];
        }
        r[11] = sum;
        boolean hit = v > 0 ? v == 998 : i == 77;
        flags[0] |= hit;
        flags[1] &= i != 5000;
        flags[2] = flags[2] || v > 999;
    }

    @Launch(global = 3000, args = "x = random 3000 -999 999; l = iota 3; f = zeros 3; d = iota 2; t = zeros 4")
    @jtg.api.annotations.GPU
    public static void otherTypes(int[] x, long[] l, float[] f, double[] d, Tally[] t) {
        int v = x[GPU.get_global_id(0)];
        l[0] += (long) v << 30;
        l[1] *= v | 1;
        l[2] = Math.max(l[2], (long) v << 33);
        f[0] += v;
        // Each sum is rounded.
        f[1] += 0.1f;
        if (v * 0.5f < f[2]) {
            f[2] = v * 0.5f;
        }
        d[0] -= 0.1;
        d[1] = d[1] * 1.001 + 0.3;
        t[v & 3].count++;
        t[v & 3].most = Math.max(t[v & 3].most, v);
    }

    @Launch(global = 1000, subnormals = true, args = "tiny = 1e-44; total = zeros 1")
    @jtg.api.annotations.GPU
    public static void subnormals(float tiny, float[] total) {
        if (GPU.get_global_id(0) != 3) {
            total[0] += tiny;
        }
    }

    // Each slot is given out once, so what is written there follows from the slot.
    @Launch(global = 5000, args = """
            x = random 5000 0 99; n = zeros 5; a = zeros 5000; b = zeros 5000; c = zeros 777; seen = zeros 100""")
    @jtg.api.annotations.GPU
    public static void oldValues(int[] x, int[] n, int[] a, int[] b, int[] c, int[] seen) {
        int v = x[GPU.get_global_id(0)];
        if (v > 50) {
            a[n[0]++] = 7;
        }
        b[n[1]] = n[1] * 3;
        n[1] += 1;
        if (v != 13 && n[2] < c.length && v != 14) {
            c[n[2]++] = 5;
        }
        if (seen[v] == 0) {
            seen[v] = 1;
            n[3]++;
        }
        n[4] += 2;
        if (n[4] == 10000) {
            a[4999] = -1;
        }
    }

    @Launch(global = 1024, local = 64, args = "x = random 1024 0 16; counts = iota 16; own = zeros 16")
    @jtg.api.annotations.GPU
    public static void inGroups(int[] x, int[] counts, @GPULocal int[] own) {
        int lane = GPU.get_local_id(0);
        own[x[GPU.get_global_id(0)]]++;
        GPU.local_barrier();
        if (lane < own.length) {
            counts[lane] += own[lane] * own[lane];
        }
    }

    @Launch(global = 600001, entry = "binned", args = "counts = iota 256")
    @Launch(global = 1000, entry = {"binned", "fast"}, args = "counts = iota 256")
    @jtg.api.annotations.GPU
    public static void binned(int[] counts) {
        counts[GPU.get_global_id(0) * 0x9E3779B9 >>> 24]++;
    }

    // Rows overlap where the grid is wider than they are apart.
    @Launch(global = {64, 50}, entry = "fast", args = "hop = 64; out = iota 3200")
    @Launch(global = {64, 50}, entry = "general", args = "hop = 3; out = iota 3200")
    @Launch(global = {64, 50}, entry = "general", args = "hop = 0; out = iota 3200")
    @jtg.api.annotations.GPU
    public static void sharedInSomeLaunches(int hop, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        out[y * hop + x] += x * y;
    }

    // Each column is private, however much longer it is than a row.
    @Launch(global = 16, args = "n = 16; rows = 48; a = random 768 -9 9; b = random 816 -9 9")
    @jtg.api.annotations.GPU
    public static void belowTheDiagonal(int n, int rows, byte[] a, short[] b) {
        int i = GPU.get_global_id(0);
        for (int j = i; j < rows; j++) {
            a[i + n * j] *= 3;
            b[j * (n + 1) + i] += 5;
        }
    }

    // The second of each pair is, or folds to, a plain store, of a value that the first leaves alone.
    @Launch(global = 300, args = "x = random 300 -99 99; any = iota 8; all = iota 8; most = iota 8; least = iota 8")
    @jtg.api.annotations.GPU
    public static void saturates(int[] x, int[] any, int[] all, int[] most, int[] least) {
        int i = GPU.get_global_id(0);
        any[i & 7] |= x[i];
        any[i % 3] |= -1;
        all[i & 7] &= x[i] | 5;
        all[i % 3] &= 0;
        most[i & 7] = Math.max(most[i & 7], x[i]);
        most[i % 3] = Integer.MAX_VALUE;
        least[i & 7] = Math.min(least[i & 7], x[i]);
        least[i % 3] = Integer.MIN_VALUE;
    }

    @Launch(global = 1, args = "count = [5]")
    @Launch(global = {300, 7}, args = "count = [5]")
    @jtg.api.annotations.GPU
    public static void readsNoId(int[] count) {
        count[0] += 3;
    }

    // Rows overlap unless the grid is narrow, which does not matter to a flag.
    @Launch(global = {16, 8}, args = "x = random 128 -2 99; all = mixed 30")
    @Launch(global = {2, 8}, args = "x = random 128 -2 9; all = mixed 30")
    @jtg.api.annotations.GPU
    public static void flagsOfOverlappingRows(int[] x, boolean[] all) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        all[row * 2 + column] &= x[row * 16 + column] > 0;
    }

    // Only the test of the quotient keeps the planes apart.
    @Launch(global = 80, args = "height = 6; width = 11; planes = random 132 -9 9")
    @jtg.api.annotations.GPU
    public static void planesOfAFlatIndex(int height, int width, double[] planes) {
        int id = GPU.get_global_id(0);
        int y = id / width, x = id - y * width;
        if (y < height) {
            planes[y * width + x] *= 3;
            planes[height * width + y * width + x] *= 5;
        }
    }

    static final float[] STEPS = {1, 2, 3, 4};

    // An array that may need atomics is addressed as integers, and its alias as floats.
    @Launch(global = {8, 8}, args = "width = 8; a = random 64 -9 9; b = same a")
    @jtg.api.annotations.GPU
    public static void aliasWithoutUpdates(int width, float[] a, float[] b) {
        int i = GPU.get_global_id(1) * width + GPU.get_global_id(0);
        a[i] = b[i];
        for (float step : STEPS) {
            b[i] = 1;
        }
        a[i]++;
    }
}
