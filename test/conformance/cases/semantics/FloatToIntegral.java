// Casts from float and double saturate, turn NaN into zero, and reach byte, short and char through int.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class FloatToIntegral {
    @Launch(global = 14, args = """
            f = [NaN, Infinity, -Infinity, -0.0, 0.99999994, -1.9, 2147483520.0, 2147483648.0,
                -2147483904.0, 9.223372e18, -1.0e19, 300.7, -40000.5, 5.0e9];
            d = [NaN, Infinity, -Infinity, -0.0, 0.9999999999999999, -1.9, 2147483647.5,
                2147483648.0, -2147483648.9, 9223372036854774784.0, 9223372036854775808.0, 1.0e300,
                -70000.5, -5.0e9];
            ints = zeros 84; longs = zeros 28""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] f, @GPUGlobal double[] d, @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        ints[6 * i] = (int) f[i];
        ints[6 * i + 1] = (int) d[i];
        ints[6 * i + 2] = (byte) f[i];
        ints[6 * i + 3] = (short) d[i];
        ints[6 * i + 4] = (char) f[i];
        ints[6 * i + 5] = (int) (long) d[i];
        longs[2 * i] = (long) f[i];
        longs[2 * i + 1] = (long) d[i];
    }
}
