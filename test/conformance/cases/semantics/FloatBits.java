// Reinterpreting between floats and integers moves bits; the non-raw methods give one pattern for every NaN.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class FloatBits {
    @Launch(global = 7, args = """
            f = [1.0, -0.0, 0.0, -Infinity, 1.17549435e-38, -123.456, 3.4028235e38];
            patterns = [1065353216, -2147483648, 8388608, 2139095040, 2143289345, -1, -1082130432];
            ints = zeros 21; longs = zeros 14; floats = zeros 7; doubles = zeros 7""")
    @Launch(global = 7, subnormals = true, args = """
            f = [1.0, -0.0, 0.0, -Infinity, 1.4e-45, -123.456, 3.4028235e38];
            patterns = [1065353216, -2147483648, 1, 2139095040, 2143289345, -1, -1082130432];
            ints = zeros 21; longs = zeros 14; floats = zeros 7; doubles = zeros 7""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] f, @GPUGlobal int[] patterns, @GPUGlobal int[] ints,
            @GPUGlobal long[] longs, @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        int raw = Float.floatToRawIntBits(f[i]);
        float made = Float.intBitsToFloat(patterns[i]);
        ints[3 * i] = raw;
        ints[3 * i + 1] = raw >> 23;
        ints[3 * i + 2] = Float.floatToIntBits(made);
        long wide = Double.doubleToRawLongBits(f[i]);
        longs[2 * i] = wide;
        longs[2 * i + 1] = Double.doubleToLongBits(made);
        floats[i] = made;
        doubles[i] = Double.longBitsToDouble(wide ^ 0x8008000000000000L);
    }
}
