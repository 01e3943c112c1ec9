// The wide and tiled entry points in two and three dimensions, and grids whose dimensions change places.
import jtg.api.GPU;
import oracle.Launch;

public final class Stencils {
    private Stencils() {}

    @Launch(global = 4096, entry = {"wide", "tiled"}, args = """
            width = 128; height = 32; in = random 4096 0 2; out = iota 4096""")
    @Launch(global = 2479, entry = "tiled", args = """
            width = 67; height = 37; in = random 2479 0 2 at 1; out = iota 2479""")
    @Launch(global = 16, args = "width = 16; height = 1; in = random 16 0 2; out = iota 16")
    @Launch(global = 3, args = "width = 1; height = 3; in = [1, 0, 1]; out = iota 3")
    @Launch(global = 1000, args = "width = 32; height = 32; in = random 1024 0 2; out = iota 1024")
    @Launch(global = 3, entry = "general", faults = true, args = "width = 0; height = 3; in = iota 3; out = iota 3")
    @jtg.api.annotations.GPU
    public static void wrapped(int width, int height, byte[] in, byte[] out) {
        int id = GPU.get_global_id(0);
        int x = id % width;
        int y = id / width;
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                alive = 2 * alive % 255 + in[(y + dy + height) % height * width + Math.floorMod(x + dx, width)];
            }
        }
        out[id] = (byte) alive;
    }

    // Of a work-item's bad neighbours, the first that Java reads must be reported.
    @Launch(global = {32, 9, 5}, entry = {"wide", "tiled"}, args = """
            n = 32; m = 9; in = random 1440 0 9; table = iota 9; out = zeros 1440""")
    @Launch(global = {32, 9, 5}, entry = {"wide", "tiled"}, faults = true, args = """
            n = 32; m = 9; in = random 1440 0 9 but 1438:9 1439:-1 1151:12; table = iota 9; out = zeros 1440""")
    @Launch(global = {13, 3, 2}, entry = "tiled", faults = true, args = """
            n = 13; m = 3; in = random 78 0 9 but 0:9; table = iota 9; out = zeros 78""")
    @jtg.api.annotations.GPU
    public static void checked(int n, int m, int[] in, float[] table, float[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int z = GPU.get_global_id(2);
        int at = (z * m + y) * n + x;
        float sum = table[in[at]];
        sum += x > 0 ? 2 * table[in[at - 1]] : 0;
        sum += y > 0 ? 3 * table[in[at - n]] : 0;
        sum += z > 0 ? 5 * table[in[at - m * n]] : 0;
        out[at] = sum;
    }

    @Launch(global = {64, 19}, entry = {"wide", "tiled"}, args = """
            width = 64; height = 19; in = random 1216 -99 99; out = zeros 1216""")
    @Launch(global = {4, 4}, args = "width = 2; height = 3; in = iota 6; out = zeros 6")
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

    @Launch(global = {48, 21}, entry = "tiled", args = """
            radius = 2; weights = random 25 -5 5; in = random 1008 -128 128; out = zeros 1008""")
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
    @Launch(global = {301, 299, 3}, entry = "product|product_small", args = """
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
