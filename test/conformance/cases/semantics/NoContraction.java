// A product is rounded before it is added, unless the source calls Math.fma, which rounds once.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class NoContraction {
    @Launch(global = 64, args = """
            a = random 64 1 2; b = random 64 1 2; c = random 64 1 2; d = random 64 1 2;
            floats = zeros 256; doubles = zeros 192""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] a, @GPUGlobal float[] b, @GPUGlobal double[] c, @GPUGlobal double[] d,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int i = GPU.get_global_id(0);
        int j = 63 - i;
        floats[4 * i] = a[i] * b[i] - 2.25f;
        floats[4 * i + 1] = Math.fma(a[i], b[i], -2.25f);
        floats[4 * i + 2] = a[i] * b[j] - a[j] * a[j];
        float dot = 0.0f;
        for (int k = 0; k < 16; k++) {
            dot += a[(i + k) % 64] * (b[k] - 1.5f);
        }
        floats[4 * i + 3] = dot;
        doubles[3 * i] = c[i] * d[i] - 2.25;
        doubles[3 * i + 1] = Math.fma(c[i], d[i], -2.25);
        double square = c[j] * c[j];
        doubles[3 * i + 2] = square - d[i];
    }
}
