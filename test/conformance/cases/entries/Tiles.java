// The tiled entry point, and grids whose dimensions change places. A grid needs 8,000 tiles.
import jtg.api.GPU;
import oracle.Launch;

public final class Tiles {
    private Tiles() {}

    @Launch(global = {512, 512}, entry = "tiled", args = """
            m = 512; n = 512; k = 4; a = random 2048 -9 9; b = random 2048 -9 9; c = zeros 262144""")
    @Launch(global = {528, 530}, entry = "tiled", args = """
            m = 509; n = 393; k = 11; a = random 5599 -9 9; b = random 4323 -9 9; c = iota 200037""")
    @Launch(global = {86001, 3}, entry = "tiled", args = """
            m = 86001; n = 3; k = 1; a = random 86001 -9 9; b = [1, 2, 3]; c = zeros 258003""")
    @Launch(global = {9, 7}, entry = "fast", args = """
            m = 9; n = 7; k = 5; a = random 45 -9 9; b = random 35 -9 9; c = zeros 63""")
    @Launch(global = {3, 5}, faults = true, args = """
            m = 3; n = 5; k = 2; a = iota 6; b = iota 10; c = zeros 14""")
    @jtg.api.annotations.GPU
    public static void product(int m, int n, int k, float[] a, float[] b, byte[] c) {
        int row = GPU.get_global_id(0);
        int column = GPU.get_global_id(1);
        if (row < m && column < n) {
            float sum = 0;
            for (int i = 0; i < k; i++) {
                sum += a[row * k + i] * b[i * n + column];
            }
            // A lane that repeats another's work must not add twice.
            c[row * n + column] += (byte) Float.floatToIntBits(sum);
        }
    }

    @Launch(global = {201, 163}, entry = "tiled", args = """
            width = 201; height = 163; in = random 32763 -99 99; out = zeros 32763""")
    @Launch(global = {208, 168}, entry = "tiled", args = """
            width = 201; height = 162; in = random 32562 -99 99; out = zeros 32562""")
    @jtg.api.annotations.GPU
    public static void bordered(int width, int height, short[] in, short[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x >= width || y >= height) {
            return;
        }
        int i = y * width + x;
        if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
            out[i] = -1;
        } else {
            out[i] = (short) (in[i - 1] + 2 * in[i + 1] + 3 * in[i - width] + 5 * in[i + width]);
        }
    }

    @Launch(global = {255, 253}, entry = "tiled", args = """
            radius = 1; weights = random 9 -5 5; in = random 64515 -128 128; out = zeros 64515""")
    @Launch(global = {255, 253}, args = """
            radius = -1; weights = zeros 0; in = random 64515 -128 128; out = iota 64515""")
    @Launch(global = {5, 4}, faults = true, args = """
            radius = 1; weights = iota 8; in = iota 20; out = zeros 20""")
    @jtg.api.annotations.GPU
    public static void filter(int radius, int[] weights, byte[] in, byte[] out) {
        int width = GPU.get_global_size(0);
        int height = GPU.get_global_size(1);
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int sum = 0;
        int tap = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                int row = Math.max(0, Math.min(height - 1, y + dy));
                sum += weights[tap++] * in[row * width + Math.max(0, Math.min(width - 1, x + dx))];
            }
        }
        out[y * width + x] = (byte) (sum + tap);
    }

    /** Columns and rows that disagree and still have work, and sums that come to vary late. */
    @Launch(global = {301, 299, 3}, entry = "tiled", args = """
            k = 6; split = 100; p = random 1806 -9 9; q = random 1794 -9 9; out = zeros 269997""")
    @jtg.api.annotations.GPU
    public static void regions(int k, int split, int[] p, int[] q, byte[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int z = GPU.get_global_id(2);
        int width = GPU.get_global_size(0);
        int height = GPU.get_global_size(1);
        int late = z;
        int early = 0;
        if (x < split || y % 5 == 0) {
            for (int i = 0; i < k; i++) {
                late = 3 * late + early;
                early = p[i * width + x] ^ q[i * height + y];
            }
        }
        out[(z * height + y) * width + x] += (byte) (x < y ? late : early);
    }

    /** Nothing may divide on behalf of column 0. */
    @Launch(global = {256, 128}, entry = "wide", args = "n = 360; data = iota 32768")
    @Launch(global = {255, 129}, entry = "tiled", args = "n = 360; data = iota 32895")
    @jtg.api.annotations.GPU
    public static void guardedDivisor(int n, short[] data) {
        int x = GPU.get_global_id(0);
        int i = GPU.get_global_id(1) * GPU.get_global_size(0) + x;
        int value = data[i];
        if (x > 0 && n % x == 0) {
            value = value / 3 + data[i] * x;
        }
        data[i] = (short) value;
    }

    @Launch(global = {3, 5, 70}, args = "out = zeros 1050")
    @Launch(global = {2, 600000, 1}, args = "out = zeros 1200000")
    @Launch(global = {2, 3, 4}, faults = true, args = "out = zeros 23")
    @jtg.api.annotations.GPU
    public static void depthFirst(byte[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int z = GPU.get_global_id(2);
        out[(x * GPU.get_global_size(1) + y) * GPU.get_global_size(2) + z] =
                (byte) (x + 7 * y + 31 * z);
    }
}
