// Every operator and cast, on every pair of edge values and at the ends of the exponent range.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Operators {
    @Launch(global = 512,
            args = "f = operands 512; d = operands 512; floats = zeros 4096; doubles = zeros 4096; longs = zeros 2048")
    @Launch(global = 512, subnormals = true,
            args = "f = tiny 512; d = tiny 512; floats = zeros 4096; doubles = zeros 4096; longs = zeros 2048")
    @jtg.api.annotations.GPU
    public static void reals(
            @GPUGlobal float[] f, @GPUGlobal double[] d, @GPUGlobal float[] floats, @GPUGlobal double[] doubles, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        float x = f[3 * i];
        float y = f[3 * i + 1];
        double u = d[3 * i];
        double v = d[3 * i + 1];
        float[] singles = {x + y, x - y, x * y, x / y, x % y, 0 - x, x + 0, (float) u};
        double[] wides = {u + v, u - v, u * v, u / v, u % v, -u, u * 0, x};
        System.arraycopy(singles, 0, floats, 8 * i, 8);
        System.arraycopy(wides, 0, doubles, 8 * i, 8);
        longs[4 * i] = (long) x ^ (int) y;
        longs[4 * i + 1] = (long) u ^ (int) v;
        longs[4 * i + 2] = (x < y ? 1 : 0) | (x >= y ? 2 : 0) | (x == y ? 4 : 0) | (!(x > y) ? 8 : 0);
        longs[4 * i + 3] = (u <= v ? 1 : 0) | (u > v ? 2 : 0) | (u != v ? 4 : 0) | (!(u < v) ? 8 : 0);
    }

    @Launch(global = 512,
            args = "n = operands 512; l = operands 512; out = zeros 8192; reals = zeros 2048")
    @jtg.api.annotations.GPU
    public static void integers(
            @GPUGlobal int[] n, @GPUGlobal long[] l, @GPUGlobal long[] out, @GPUGlobal double[] reals) {
        int i = GPU.get_global_id(0);
        int x = n[3 * i];
        int y = n[3 * i + 1];
        long u = l[3 * i];
        long v = l[3 * i + 1];
        long[] results = {
            x * y, y == 0 ? 0 : x / y, y == 0 ? 0 : x % y, x << y, x >> y, x >>> y, x / -8, x % 8,
            u * v, v == 0 ? 0 : u / v, v == 0 ? 0 : u % v, u << v, u >> v, u >>> v, u / 7, u % -7,
        };
        System.arraycopy(results, 0, out, 16 * i, 16);
        reals[4 * i] = (float) x;
        reals[4 * i + 1] = (float) u;
        reals[4 * i + 2] = u;
        reals[4 * i + 3] = (float) (u | 1L << 60 | 1L << 36);
    }

    // Drivers like to fold these by rules that hold for real numbers only.
    @Launch(global = 20, args = "f = operands 20; d = operands 20; floats = zeros 320; doubles = zeros 320")
    @jtg.api.annotations.GPU
    public static void constantOperands(@GPUGlobal float[] f, @GPUGlobal double[] d,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        float x = f[3 * i];
        double u = d[3 * i];
        float[] singles = {
            x + 0, 0 - x, x - -0f, x * 0, x * -0f, 0 / x, x / 0, x - x, x / x, x + 0x1p24f - 0x1p24f,
            x < 0 ? -1 : 0f, x < 0 ? 1 : -0f, x > 0 ? x : 0, x < 1 ? x : 1, Math.max(x, 0), -(x - 1),
        };
        double[] wides = {
            u + 0, 0 - u, u - -0.0, u * 0, u * -0.0, 0 / u, u / 0, u - u, u / u, u + 0x1p53 - 0x1p53,
            u < 0 ? -1 : 0.0, u < 0 ? 1 : -0.0, u > 0 ? u : 0, u < 1 ? u : 1, Math.max(u, 0), -(u - 1),
        };
        System.arraycopy(singles, 0, floats, 16 * i, 16);
        System.arraycopy(wides, 0, doubles, 16 * i, 16);
    }
}
