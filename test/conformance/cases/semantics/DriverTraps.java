// Shapes that drivers' optimizers have got wrong.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class DriverTraps {
    private static final double[] TAPS = {0, 1};

    @Launch(global = 4, args = "x = [-0.0, 0.0, -2, Infinity]; out = zeros 36")
    @jtg.api.annotations.GPU
    public static void foldedZeros(@GPUGlobal double[] x, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        double d = x[i];
        float f = (float) d;
        out[9 * i] = 0 - f;
        out[9 * i + 1] = f + 0;
        out[9 * i + 2] = d * 0;
        out[9 * i + 3] = d - d;
        out[9 * i + 4] = f - f;
        for (int iteration = 0; iteration < 2; iteration++) {
            out[9 * i + 5 + iteration] = iteration * d;
            out[9 * i + 7 + iteration] = TAPS[iteration] * d;
        }
    }

    @Launch(global = 3, args = "a = [-1, 2, 3]; b = [1, 2, -3]; out = zeros 12")
    @jtg.api.annotations.GPU
    public static void threeWays(@GPUGlobal long[] a, @GPUGlobal long[] b, @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        long x = a[i];
        long y = b[i];
        out[4 * i] = Long.compare(x, y);
        out[4 * i + 1] = Integer.compare((int) x, (int) y);
        out[4 * i + 2] = Long.compareUnsigned(x, y);
        out[4 * i + 3] = x < y ? -1 : x == y ? 0 : 1;
    }

    @Launch(global = 2, args = "x = [-3, 3]; floats = zeros 14; doubles = zeros 8; ints = zeros 4")
    @jtg.api.annotations.GPU
    public static void chosenZeros(
            @GPUGlobal float[] x, @GPUGlobal float[] floats, @GPUGlobal double[] doubles,
            @GPUGlobal int[] ints) {
        int i = GPU.get_global_id(0);
        boolean c = x[i] < 0;
        floats[7 * i] = c ? -1f : 0f;
        floats[7 * i + 1] = c ? 0f : -1f;
        floats[7 * i + 2] = c ? 1f : -0f;
        floats[7 * i + 3] = c ? -0f : 1f;
        floats[7 * i + 4] = c ? -1 : 0;
        floats[7 * i + 5] = -(c ? 1f : 0f);
        floats[7 * i + 6] = (c ? 1f : 0f) * x[1 - i] * x[0];
        doubles[4 * i] = c ? -1.0 : 0.0;
        doubles[4 * i + 1] = c ? -0.0 : 1.0;
        doubles[4 * i + 2] = c ? -1 : 0;
        doubles[4 * i + 3] = (c ? 1.0 : 0.0) * x[0];
        ints[2 * i] = c ? 0xBF800000 : 0;
        ints[2 * i + 1] = c ? 0x3F800000 : Integer.MIN_VALUE;
    }

    @Launch(global = 2, args = "s = [-32768, 5]; b = [-128, 5]; out = zeros 10")
    @jtg.api.annotations.GPU
    public static void narrowNegation(
            @GPUGlobal short[] s, @GPUGlobal byte[] b, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[5 * i] = (short) -s[i];
        out[5 * i + 1] = (byte) -b[i];
        out[5 * i + 2] = (short) Math.abs(s[i]);
        out[5 * i + 3] = (byte) Math.abs(b[i]);
        out[5 * i + 4] = Float.floatToRawIntBits((short) -s[i]);
    }

    // The operands' bits are those of negative NaNs.
    @Launch(global = 1, args = "bits = [-1234567]; out = zeros 3; quotient = [1]")
    @jtg.api.annotations.GPU
    public static void negativeNaN(
            @GPUGlobal long[] bits, @GPUGlobal long[] out, @GPUGlobal double[] quotient) {
        double d = Double.longBitsToDouble(bits[0]) + quotient[0];
        float f = Float.intBitsToFloat((int) bits[0]);
        out[0] = (Double.doubleToRawLongBits(d) & Long.MAX_VALUE) >> 52;
        out[1] = (Float.floatToRawIntBits(f) & Integer.MAX_VALUE) >> 23;
        quotient[0] /= d;
    }

    @Launch(global = 3, args = "x = [64.411, -0.3, 1e9]; bytes = zeros 6; shorts = zeros 6; ints = zeros 3")
    @jtg.api.annotations.GPU
    public static void lowBitsOfFloats(@GPUGlobal double[] x, @GPUGlobal byte[] bytes, @GPUGlobal short[] shorts,
                                       @GPUGlobal int[] ints) {
        int i = GPU.get_global_id(0);
        float f = (float) x[i];
        bytes[i] = (byte) Float.floatToRawIntBits(f * 3);
        bytes[i + 3] = (byte) Double.doubleToRawLongBits(x[i] * 3);
        shorts[i] = (short) Float.floatToRawIntBits(f * 5);
        shorts[i + 3] = (short) Double.doubleToRawLongBits(x[i] * 5);
        ints[i] = (int) Double.doubleToRawLongBits(x[i] * 7);
    }

    @Launch(global = 4, args = "x = [5, -2147483648, 2147483647, 40000]; out = zeros 24")
    @jtg.api.annotations.GPU
    public static void widenedComparisons(@GPUGlobal int[] x, @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        long wide = x[i];
        out[6 * i] = 32767L < wide ? 1 : 0;
        out[6 * i + 1] = wide < 65535L ? 1 : 0;
        out[6 * i + 2] = wide >= -7L ? 1 : 0;
        out[6 * i + 3] = Math.min(wide, 1000L);
        for (long limit = 9; limit < 11; limit++) {
            out[6 * i + (int) limit - 5] = wide > limit ? 1 : 0;
        }
    }

    // The driver knows that the lane is 0, and in one iteration that the factor is 1.
    @Launch(global = 2, local = 1, args = "x = [5, -7]; s = [5, -7]; b = [5, -7]; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void knownWidenings(int[] x, short[] s, byte[] b, int[] out) {
        int i = GPU.get_global_id(0);
        long lane = GPU.get_local_id(0);
        out[8 * i] = Long.compare(lane, 9);
        out[8 * i + 1] = lane + x[i] < 9L ? 1 : 0;
        out[8 * i + 2] = (long) s[i] < 9L ? 1 : 0;
        out[8 * i + 3] = (long) b[i] < 9L ? 1 : 0;
        for (int factor = 1; factor < 3; factor++) {
            out[8 * i + 3 + factor] = (long) x[i] * factor < 9L ? 1 : 0;
            out[8 * i + 5 + factor] = (long) x[i] * GPU.get_local_size(0) * factor > -9L ? 1 : 0;
        }
    }

    // The driver hoists the check's comparison, which leaves its branch first in the loop's body.
    @Launch(global = 8, local = 8, args = "rounds = 3; x = random 8 -9 9; tile = zeros 8; out = zeros 8")
    @Launch(global = 8, local = 8, faults = true, args = "rounds = 3; x = iota 7; tile = zeros 8; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void checkAfterBarrier(int rounds, double[] x, @GPULocal int[] tile, int[] out) {
        int lane = GPU.get_local_id(0);
        for (int round = 0; round < rounds % 4; round++) {
            tile[lane] = Double.compare(1.0, x[GPU.get_global_id(0)]);
            GPU.local_barrier();
            out[lane] += tile[GPU.get_local_size(0) - 1 - lane];
            GPU.local_barrier();
        }
    }

    // The driver can work out these arguments, though jtg does not.
    @Launch(global = 1, args = "x = [5]; doubles = iota 9; floats = iota 3")
    @jtg.api.annotations.GPU
    public static void knownArguments(@GPUGlobal int[] x, @GPUGlobal double[] doubles, @GPUGlobal float[] floats) {
        double nan = Double.NaN - x[0];
        doubles[0] = Math.ceil(nan);
        doubles[1] = Math.floor(nan);
        doubles[2] = Math.rint(nan);
        doubles[3] = Math.exp(nan);
        doubles[4] = Math.pow(2, nan);
        floats[0] = GPU.floor(Float.NaN - x[0]);
        floats[1] = GPU.exp(Float.NaN - x[0]);
        for (int iteration = 0; iteration < 2; iteration++) {
            doubles[5 + iteration] = Math.rint(iteration == 0 ? 1e300 : Double.POSITIVE_INFINITY);
            doubles[7 + iteration] = Math.floor(iteration == 0 ? -1e300 : Double.NaN);
        }
    }

    /** Lavapipe went on computing the last draw for the threads that had left the loop. */
    @Launch(global = 64, args = "draws = zeros 64; gaussians = zeros 64")
    @jtg.api.annotations.GPU
    public static void rejection(@GPUGlobal int[] draws, @GPUGlobal double[] gaussians) {
        int i = GPU.get_global_id(0);
        int state = i;
        int draw;
        do {
            state = state * 1664525 + 1013904223;
            draw = state >>> 20;
        } while (draw > 1000);
        draws[i] = draw;
        gaussians[i] = new java.util.Random(i * 0x9E3779B97F4A7C15L).nextGaussian();
    }

    /** NVIDIA's OpenCL read both arrays with one load, through a cache that missed the stores. */
    @Launch(global = 64, args = "pick = 1; limit = 5; in = random 8 0 100; own = random 64 -9 9")
    @jtg.api.annotations.GPU
    public static void mergedLoads(int pick, double limit, @GPUGlobal double[] in, @GPUGlobal double[] own) {
        int i = GPU.get_global_id(0);
        own[i] *= in[i & 7];
        for (int iteration = 0; iteration < 7; iteration++) {
            own[i] = ((iteration == pick ? in[iteration] : own[i]) >= limit ? own[i] += own[i] : -2.67) + 12;
        }
    }

    /** NVIDIA's assembler lost the negation in a maximum or a minimum of three. */
    @Launch(global = 64, args = "x = random 256 -999 999; out = zeros 960")
    @jtg.api.annotations.GPU
    public static void negatedExtrema(int[] x, int[] out) {
        int i = GPU.get_global_id(0);
        int a = x[i], b = x[i + 64], c = x[i + 128], d = x[i + 192];
        out[i] = Math.max(Math.max(a, -b), c);
        out[i + 64] = Math.min(d, Math.min(b, -c));
        out[i + 128] = Math.max(Math.max(Math.abs(a), d), Math.abs(d - b));
        out[i + 192] = Math.max(Math.max(c, a * b * -1), b);
        out[i + 256] = Math.min(Math.min(a, ~(c + d) + 1), d);
        out[i + 320] = Math.min(Math.min(c, -Math.abs(b + d)), a);
        int larger = d > -(a + c) ? d : -(a + c);
        out[i + 384] = larger > b ? larger : b;
        int most = 0;
        for (int k = 1; k < 9; k++) {
            most = Math.max(most, -x[i + 20 * k]);
        }
        out[i + 448] = most;
        out[i + 512] = Math.min(Math.min(Math.abs(b - c), a), Math.abs(c));
        out[i + 576] = Math.max(Math.max(d, Math.max(-(a + b), a + b)), c);
        out[i + 640] = Math.max(Math.max(b, a < c ? -d : d), a);
        out[i + 704] = Math.max(Math.max(b, a * 2 - a * 3), d);
        out[i + 768] = Math.max(Math.max(c, b - (b + (a ^ d))), a);
        out[i + 832] = Math.max(Math.max(a, (b | c) * 65535 * 65537), d);
        int half = (a & d) * Integer.MAX_VALUE;
        out[i + 896] = Math.min(Math.min(b, half + (a & d) + half), c);
    }

    static final int[] SIGNS = {-1, 1, -1};

    /** As above, where there is no negation until a driver has unrolled a loop or forwarded a store. */
    @Launch(global = 64, args = "x = random 256 -999 999; out = zeros 512")
    @jtg.api.annotations.GPU
    public static void extremaThatFold(int[] x, int[] out) {
        int i = GPU.get_global_id(0);
        int a = x[i], b = x[i + 64], c = x[i + 128], d = x[i + 192];
        int lead = a, turned = b, weighed = c, tested = d, summed = a + d;
        int[] kept = {b - c, c - d};
        for (int k = 0; k < 3; k++) {
            lead = Math.max(lead, k - x[i + 9 * k + 1]);
            turned = Math.min(turned, (k - 1) * x[i + 9 * k + 2]);
            weighed = Math.max(weighed, SIGNS[k] * x[i + 9 * k + 3]);
            if (k - x[i + 9 * k + 4] > tested) {
                tested = k - x[i + 9 * k + 4];
            }
            summed = Math.min(summed, -x[i + 9 * k + 5] + k);
            if (k / 2 - x[i + 9 * k + 6] < kept[k / 2]) {
                kept[k / 2] = k / 2 - x[i + 9 * k + 6];
            }
        }
        out[i] = lead;
        out[i + 64] = turned;
        out[i + 128] = weighed;
        out[i + 192] = tested;
        out[i + 256] = summed;
        out[i + 320] = kept[0] ^ kept[1];
        out[i + 384] = -(a ^ c);
        out[i + 384] = Math.max(Math.max(out[i + 384], b), d);
        out[i + 448] = Math.max(Math.max(Math.abs(b | Integer.MIN_VALUE), c), d) + Math.min(Math.min(a << 31 >> 31, c), d);
    }

    /** Lavapipe left the kernel in the first iteration, where the divisor's check is that of the next counter. */
    @Launch(global = 5, args = "n = 12; out = zeros 5")
    @jtg.api.annotations.GPU
    public static void dividesByNextCounter(int n, int[] out) {
        int i = GPU.get_global_id(0);
        int sum = 0;
        for (int k = 0; k < n + i; k++) {
            sum += n / (k + 1);
        }
        out[i] = sum;
    }

    // Mesa's OpenCL crashed on the choice that keeps a divisor of -1 away.
    @Launch(global = 6, args = "by = [1, -2, 3, -1, -128, 127]; data = [5, 6, 7, -2147483648, 999, -999]")
    @jtg.api.annotations.GPU
    public static void divideByBytes(byte[] by, int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = data[i] / by[i] + 1009 % by[i];
    }
}
