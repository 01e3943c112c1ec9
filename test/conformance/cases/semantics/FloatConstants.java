// Special, extreme, whole-valued and long-mantissa literals keep their exact bits and their type.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class FloatConstants {
    @Launch(global = 2, args = "scale = [1.0, -3.0]; floats = zeros 22; doubles = zeros 20")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] scale, @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        float s = scale[i];
        floats[11 * i] = Float.NaN;
        floats[11 * i + 1] = s * Float.POSITIVE_INFINITY;
        floats[11 * i + 2] = s > 0f ? Float.NEGATIVE_INFINITY : -0.0f;
        floats[11 * i + 3] = Float.MAX_VALUE / s;
        floats[11 * i + 4] = Float.MIN_VALUE;
        floats[11 * i + 5] = s * 0x1.000002p0f;
        floats[11 * i + 6] = s * 262144.03f;
        floats[11 * i + 7] = s * 1e10f;
        floats[11 * i + 8] = s - -1.25e-7f;
        floats[11 * i + 9] = (i + 1) / 7f;
        floats[11 * i + 10] = (s + 0.1f) - s;
        doubles[10 * i] = Double.NaN;
        doubles[10 * i + 1] = s * Double.NEGATIVE_INFINITY;
        doubles[10 * i + 2] = -0.0;
        doubles[10 * i + 3] = Double.MAX_VALUE / s;
        doubles[10 * i + 4] = Double.MIN_VALUE;
        doubles[10 * i + 5] = s * Math.PI;
        doubles[10 * i + 6] = s * 0.1;
        doubles[10 * i + 7] = s * 0.1f;
        doubles[10 * i + 8] = (i + 1) / 7d;
        doubles[10 * i + 9] = s * 1e23;
    }
}
