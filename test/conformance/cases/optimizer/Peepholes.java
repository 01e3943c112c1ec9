// What each family of rewrites matches, on all pairs of edge values.
import jtg.api.GPU;
import jtg.api.annotations.GPUOptimize;
import oracle.Launch;

public final class Peepholes {
    private static final short[] SHORTS = {-32768, -7, 0, 11, 12, 255, 256, 32767};
    private static final int[][] ROWS = {{1, -16777217}, {2147483647, 0}, {-2147483648, 33554435}};

    private Peepholes() {}

    @Launch(global = 512, args = "in = operands 512; out = zeros 13824; ints = zeros 2048")
    @Launch(global = 512, subnormals = true, args = "in = tiny 512; out = zeros 13824; ints = zeros 2048")
    @jtg.api.annotations.GPU
    public static void floats(float[] in, float[] out, int[] ints) {
        int i = GPU.get_global_id(0);
        float x = in[3 * i];
        float y = in[3 * i + 1];
        int at = 27 * i;
        out[at++] = (float) Math.sqrt(x);
        out[at++] = (float) ((double) x + y);
        out[at++] = (float) ((double) x - y);
        out[at++] = (float) ((double) x * y);
        out[at++] = (float) ((double) x / y);
        out[at++] = (float) (x * 0.1);
        out[at++] = (float) (1 / Math.sqrt(x));
        out[at++] = (float) Math.floor(-(double) x);
        out[at++] = (float) Math.rint(Math.min((double) x, y));
        out[at++] = (float) Math.ceil(x);
        out[at++] = x / 8 + 0f;
        out[at++] = x / 0x1p127f;
        out[at++] = x / 3;
        out[at++] = Math.max(x, 0f);
        out[at++] = Math.max(-0f, x);
        out[at++] = Math.min(x, 0f);
        out[at++] = Math.min(x, -0f);
        out[at++] = Math.min(Math.max(x, -1.5f), 2);
        out[at++] = Math.max(x, Float.NaN);
        out[at++] = GPU.saturate(x);
        out[at++] = GPU.clamp(x, -0f, 0f);
        out[at++] = GPU.fmin(x, -0f);
        out[at++] = 1 - GPU.step(x, y);
        out[at++] = -1f * (x > y ? 1 : 0);
        out[at++] = x <= y ? 1f : -0f;
        out[at++] = x < -0f ? -0f : x;
        out[at] = (float) (x < 1 ? -0.0 : -1.0);
        ints[4 * i] = (int) Math.floor(x);
        ints[4 * i + 1] = (int) ((long) (double) x >> 31);
        ints[4 * i + 2] = (int) GPU.trunc(x);
        ints[4 * i + 3] = (x < 0.5 ? 1 : 0) + (x <= 0.1 ? 2 : 0) + ((double) x != y ? 4 : 0);
    }

    @Launch(global = 512, args = "in = operands 512; out = zeros 4096; reals = zeros 1536")
    @jtg.api.annotations.GPU
    public static void integers(int[] in, long[] out, double[] reals) {
        int i = GPU.get_global_id(0);
        int x = in[3 * i];
        int y = in[3 * i + 1];
        int at = 8 * i;
        out[at++] = x < y ? x : y;
        out[at++] = x >= y ? x : y;
        out[at++] = x > y ? y : x;
        out[at++] = (long) (double) x;
        out[at++] = (int) (float) x;
        out[at++] = (int) (float) (char) x;
        out[at++] = SHORTS[x & 7] % 12;
        out[at] = (SHORTS[y & 7] & 0xff) / 3 + x * y - y * x;
        int[] row = ROWS[(x & 0xffff) % 3];
        reals[3 * i] = row[0];
        reals[3 * i + 1] = (float) row[1];
        reals[3 * i + 2] = Math.max(x / 4.0, -0.0);
    }

    @Launch(global = 1, args = "i = 2; j = 2; a = iota 4; b = iota 4")
    @Launch(global = 1, args = "i = 2; j = 2; a = iota 4; b = same a")
    @Launch(global = 1, faults = true, args = "i = 4; j = 2; a = iota 4; b = iota 4")
    @jtg.api.annotations.GPU
    public static void repeatedAccesses(int i, int j, int[] a, int[] b) {
        a[i] = 5;
        a[i] = 7;
        b[j] += 11;
        a[i] *= 3;
        a[j] -= 1;
        b[0] = a[i] + b[j];
    }

    @Launch(global = 99, tolerance = {1e-5, 1e-5}, args = "in = random 297 0.5 2; out = zeros 495")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void regrouped(float[] in, float[] out) {
        int i = GPU.get_global_id(0);
        float x = in[3 * i];
        float y = in[3 * i + 1];
        float t = in[3 * i + 2];
        out[5 * i] = t * y + (1 - t) * x;
        out[5 * i + 1] = GPU.mad(x, 1 - y, y * 3);
        out[5 * i + 2] = t + (x * x + y * y + t * t);
        out[5 * i + 3] = x * 5 - y - t * 7;
        out[5 * i + 4] = x / 3 + 1 / (float) Math.sqrt(y);
    }
}
