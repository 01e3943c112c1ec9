// Every comparison with NaN is false except !=, so a negated test is not the opposite test.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class NanComparisons {
    @Launch(global = 8, args = """
            a = [NaN, 1.0, NaN, 1.0, 2.0, -0.0, Infinity, -Infinity];
            b = [1.0, NaN, NaN, 2.0, 1.0, 0.0, Infinity, NaN]; out = zeros 48""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] a, @GPUGlobal float[] b, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        float x = a[i];
        float y = b[i];
        int bits = 0;
        if (x < y) bits |= 1;
        if (x <= y) bits |= 2;
        if (x > y) bits |= 4;
        if (x >= y) bits |= 8;
        if (x == y) bits |= 16;
        if (x != y) bits |= 32;
        if (!(x < y)) bits |= 64;
        if (!(x >= y)) bits |= 128;
        if (x != x) bits |= 256;
        if (x < y || x > y) bits |= 512;
        out[6 * i] = bits;

        double p = x;
        double q = y;
        out[6 * i + 1] = (p < q ? 1 : 0) | (p >= q ? 2 : 0) | (!(p > q) ? 4 : 0) | (!(p <= q) ? 8 : 0) | (p == p ? 16 : 0);
        out[6 * i + 2] = (Float.isNaN(x) ? 1 : 0) | (Float.isInfinite(x) ? 2 : 0) | (Double.isFinite(q) ? 4 : 0);
        out[6 * i + 3] = Float.compare(x, y);
        out[6 * i + 4] = Double.compare(q, p);
        int rounds = 0;
        while (!(x >= y) && rounds < 5) {
            x += 0.5f;
            rounds++;
        }
        out[6 * i + 5] = rounds;
    }
}
