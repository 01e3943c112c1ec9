// Subnormal inputs and results are kept, not flushed to zero.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Subnormals {
    @Launch(global = 6, subnormals = true, args = """
            f = [1.4e-45, -4.2e-45, 1.0e-40, 1.1754942e-38, 1.17549435e-38, 3.0e-38];
            d = [4.9e-324, -1.5e-323, 1.0e-310, 2.225073858507201e-308, 2.2250738585072014e-308,
                1.0e-41];
            floats = zeros 42; doubles = zeros 24; nonzero = zeros 6""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] f, @GPUGlobal double[] d,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles, @GPUGlobal int[] nonzero) {
        int i = GPU.get_global_id(0);
        float x = f[i];
        floats[7 * i] = x + x;
        floats[7 * i + 1] = x * 0.5f;
        floats[7 * i + 2] = x / 3.0f;
        floats[7 * i + 3] = x * 1.0e30f;
        floats[7 * i + 4] = x - Float.MIN_NORMAL;
        floats[7 * i + 5] = Math.max(x, 0.0f);
        floats[7 * i + 6] = (float) d[i];
        doubles[4 * i] = x;
        doubles[4 * i + 1] = d[i] * 0.5;
        doubles[4 * i + 2] = d[i] * 1.0e300;
        doubles[4 * i + 3] = Math.sqrt(Math.abs(d[i]));
        nonzero[i] = (x != 0.0f ? 1 : 0) + (x > 0.0f ? 2 : 0) + (d[i] > 0.0 ? 4 : 0);
    }
}
