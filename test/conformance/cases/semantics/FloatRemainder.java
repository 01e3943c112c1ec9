// Floating-point % is exact, truncates the quotient and takes the sign of the dividend.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class FloatRemainder {
    @Launch(global = 14, args = """
            a = [5.5, -5.5, 5.5, -6.0, 1.0e30, 1.0, 3.0, Infinity, 3.0, -0.0, NaN, 47.0, 3.0e38,
                7.0];
            b = [2.0, 2.0, -2.0, 3.0, 7.0, 0.1, 0.0, 2.0, -Infinity, 5.0, 1.0, 47.0, 1.0e-30, 4.0];
            c = [5.5, -5.5, 5.5, -6.0, 1.0e300, 1.0, 3.0, Infinity, 3.0, -0.0, NaN, 49.0, 1.0e308,
                7.0];
            d = [2.0, 2.0, -2.0, 3.0, 7.0, 0.1, 0.0, 2.0, -Infinity, 5.0, 1.0, 49.0, 1.0e-300, 4.0];
            floats = zeros 28; doubles = zeros 28""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] a, @GPUGlobal float[] b, @GPUGlobal double[] c, @GPUGlobal double[] d,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        floats[2 * i] = a[i] % b[i];
        floats[2 * i + 1] = a[i] % 1.0f;
        doubles[2 * i] = c[i] % d[i];
        double angle = c[i];
        angle %= 360;
        doubles[2 * i + 1] = angle;
    }
}
