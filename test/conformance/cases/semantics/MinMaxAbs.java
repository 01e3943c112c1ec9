// Math.min and Math.max return NaN and order -0.0 below 0.0; Math.abs leaves MIN_VALUE negative.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class MinMaxAbs {
    @Launch(global = 8, args = """
            a = [NaN, 3.0, 0.0, -0.0, -Infinity, 1.5, -0.0, -8.0];
            b = [3.0, NaN, -0.0, 0.0, Infinity, -1.5, -0.0, -9.0];
            n = [-2147483648, 2147483647, -1, 0, 1, -300, 300, -2147483647]; floats = zeros 32;
            doubles = zeros 24; longs = zeros 48""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] a, @GPUGlobal float[] b, @GPUGlobal int[] n,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        floats[4 * i] = Math.min(a[i], b[i]);
        floats[4 * i + 1] = Math.max(a[i], b[i]);
        floats[4 * i + 2] = Math.abs(a[i]);
        floats[4 * i + 3] = a[i] < b[i] ? a[i] : b[i];
        doubles[3 * i] = Math.min((double) a[i], b[i]);
        doubles[3 * i + 1] = Math.max((double) a[i], b[i]);
        doubles[3 * i + 2] = Math.abs((double) b[i]);
        long high = (long) n[i] << 32;
        longs[6 * i] = Math.abs(n[i]);
        longs[6 * i + 1] = Math.abs(n[i]) - 5 < 0 ? 1 : 2;
        longs[6 * i + 2] = Math.max(Math.abs(n[i]), -7);
        longs[6 * i + 3] = Math.abs(high) / 3;
        longs[6 * i + 4] = Math.min(high, n[i]);
        longs[6 * i + 5] = Math.max(high, -1L);
    }
}
