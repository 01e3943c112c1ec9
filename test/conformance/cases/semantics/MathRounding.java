// Math.round sends ties upwards and saturates, rint sends ties to even, and floor and ceil keep -0.0.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class MathRounding {
    @Launch(global = 14, args = """
            f = [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 0.49999997, -0.50000006, 8388609.0, -0.2, NaN,
                1.0e20, -Infinity, -0.0];
            d = [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 0.49999999999999994, -0.5000000000000001,
                4503599627370497.0, -0.2, NaN, 1.0e20, -Infinity, -0.0];
            ints = zeros 14; longs = zeros 14; doubles = zeros 56""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] f, @GPUGlobal double[] d,
            @GPUGlobal int[] ints, @GPUGlobal long[] longs, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        ints[i] = Math.round(f[i]);
        longs[i] = Math.round(d[i]);
        doubles[4 * i] = Math.rint(d[i]);
        doubles[4 * i + 1] = Math.floor(d[i]);
        doubles[4 * i + 2] = Math.ceil(d[i]);
        doubles[4 * i + 3] = GPU.floor(f[i]);
    }
}
