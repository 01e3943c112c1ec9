// The transposed entry point.
import jtg.api.GPU;
import oracle.Launch;

public final class Permutations {
    private Permutations() {}

    @Launch(global = {64, 128}, entry = "transposed", args = """
            rows = 128; columns = 64; in = iota 8192; out = zeros 8192""")
    @Launch(global = {160, 96}, entry = "transposed", args = """
            rows = 67; columns = 131; in = iota 8777 at 1; out = zeros 8777 at 3""")
    @Launch(global = {30, 65}, entry = "transposed", args = "rows = 70; columns = 33; in = iota 2310; out = zeros 2310")
    @Launch(global = {1, 300}, args = "rows = 300; columns = 1; in = iota 300; out = zeros 300")
    @Launch(global = {4, 4}, args = "rows = 3; columns = 2; in = iota 6; out = zeros 7")
    @Launch(global = {4, 4}, args = "rows = 0; columns = 2; in = zeros 0; out = iota 7")
    @Launch(global = {9, 8}, entry = "general", faults = true, args = """
            rows = 8; columns = 9; in = iota 72; out = zeros 71""")
    @jtg.api.annotations.GPU
    public static void transpose(int rows, int columns, double[] in, double[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x < columns && y < rows) {
            out[x * rows + y] = in[y * columns + x];
        }
    }

    // A flat index, a check that stays, and elements that keep their values.
    @Launch(global = 8192, entry = {"transposed", "transposed_wide"}, args = """
            height = 64; width = 64; codes = random 8192 0 16; palette = random 16 -99 99; out = iota 8192""")
    @Launch(global = 7035, entry = "transposed", args = """
            height = 35; width = 67; codes = random 7035 0 16; palette = random 16 -99 99; out = iota 7035""")
    @Launch(global = 7001, args = """
            height = 35; width = 67; codes = random 7035 0 16; palette = random 16 -99 99; out = iota 7035""")
    @Launch(global = 7035, entry = "transposed", faults = true, args = """
            height = 35; width = 67; codes = random 7035 0 16 but 7034:16; palette = iota 16; out = iota 7035""")
    @Launch(global = 7035, entry = "transposed", faults = true, args = """
            height = 35; width = 67; codes = random 7035 0 16 but 100:-5 101:17; palette = iota 16; out = iota 7035""")
    @jtg.api.annotations.GPU
    public static void turnImages(int height, int width, byte[] codes, byte[] palette, byte[] out) {
        int id = GPU.get_global_id(0);
        int x = id % width;
        int y = id / width % height;
        int image = id / (width * height);
        byte colour = palette[codes[id]];
        if (colour > -50) {
            out[(image * width + x) * height + y] = colour;
        }
    }

    // Here the loads are the ones across the rows, and the update must happen once.
    @Launch(global = {96, 96}, entry = "transposed", args = "n = 96; a = iota 9216; sum = random 9216 -9 9")
    @Launch(global = {71, 71}, entry = "transposed", args = "n = 71; a = iota 5041; sum = random 5041 -9 9")
    @Launch(global = {1, 1}, args = "n = 1; a = [3]; sum = [4]")
    @jtg.api.annotations.GPU
    public static void addTransposed(int n, short[] a, int[] sum) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        sum[y * n + x] += a[y * n + x] + 3 * a[x * n + y];
    }
}
