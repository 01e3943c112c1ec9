// What a lane that is off, or has failed, must not do; and guards that must not ask for too much.
import jtg.api.GPU;
import oracle.Launch;

public final class Lanes {
    private Lanes() {}

    /** A work-item that has failed must not wait for its loop. */
    @Launch(global = 8, entry = "wide", args = "n = 5; in = iota 8; out = zeros 8")
    @Launch(global = 8, entry = "wide", faults = true, args = "n = 1001; in = iota 8; out = zeros 8")
    @Launch(global = 8, faults = true, args = "n = 2000000000; in = iota 8; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void throwsBeforeLoop(int n, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        if (n > 1000) {
            throw new IllegalArgumentException();
        }
        int hash = in[i];
        for (int k = 0; k < n; k++) {
            hash = hash * 31 + k;
        }
        out[i] = hash;
    }

    /** The outer test holds in row 1 because its sum wraps, so it bounds nothing. */
    @Launch(global = {4, 2}, entry = "wide", args = """
            w = 4; n = 5; k = 2; in = iota 8; copy = zeros 8; out = zeros 8""")
    @Launch(global = {4, 2}, args = "w = 4; n = 5; k = 2147483647; in = iota 8; copy = zeros 8; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void wrappingTest(int w, int n, int k, int[] in, int[] copy, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int value = in[y * w + x];
        copy[y * w + x] = value;
        if (y + k < n) {
            out[y * w + x] = value + (y + k >= k ? 10 : 20);
        }
    }

    /** The launch fixes each divisor once the loop is unrolled. Some are 0 or -1. */
    @Launch(global = 8, entry = "wide", args = "d = 2; in = [-2147483648, 0, 1, 2, 3, 9, -9, 77]; out = zeros 8")
    @Launch(global = 8, entry = "wide", args = "d = 3; in = [-2147483648, 0, 1, 2, 3, 9, -9, 77]; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void unrolledDivisors(int d, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int value = in[i];
        int sum = 0;
        for (int j = 0; j < 3; j++) {
            int divisor = (d ^ j) - 1;
            if (value > j && divisor > 0) {
                sum += value / divisor;
            }
        }
        out[i] = sum;
    }

    @Launch(global = 8, entry = "wide", args = "d = 3; in = random 8 -99 99; out = zeros 8")
    @Launch(global = 8, entry = "wide", args = "d = 0; in = random 8 -99 99; out = zeros 8")
    @Launch(global = 8, entry = "wide", args = "d = -1; in = iota 8 but 0:-2147483648; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void optionalDivisor(int d, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int value = in[i];
        out[i] = d > 0 ? value / d : value;
    }

    @Launch(global = 16, entry = "wide", args = "half = 8; in = iota 16; out = zeros 16")
    @Launch(global = 14, entry = "wide", args = "half = 7; in = iota 14; out = zeros 14")
    @jtg.api.annotations.GPU
    public static void swapHalves(int half, float[] in, float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = in[i < half ? i + half : i - half];
    }

    @Launch(global = 16, entry = "wide", args = "n = 16; shift = -1; in = iota 16; out = zeros 16")
    @Launch(global = 16, entry = "wide", args = "n = 16; shift = 21; in = iota 16; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void roll(int n, int shift, float[] in, float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = in[Math.floorMod(i + shift, n)];
    }

    /** A table is seldom as long as its keys' type allows. */
    @Launch(global = 16, entry = "fast|wide", args = "keys = random 16 0 5; table = random 5 -99 99; out = zeros 16")
    @Launch(global = 16, entry = "fast|wide", faults = true, args = """
            keys = random 16 0 5 but 9:65535; table = iota 5; out = zeros 16""")
    @jtg.api.annotations.GPU
    public static void shortTable(char[] keys, int[] table, int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = table[keys[i]];
    }

    /** The fields are loaded together, and one of them is stored before it is read again. */
    @Launch(global = 16, entry = "wide", args = "dt = 0.5; p = mixed 96")
    @Launch(global = 7, entry = "wide", args = "dt = -3; p = random 47 -9 9")
    @jtg.api.annotations.GPU
    public static void someFields(float dt, float[] p) {
        int at = GPU.get_global_id(0) * 6;
        p[at + 4] -= dt;
        for (int d = 0; d < 3; d++) {
            p[at + d] += p[at + 3 + d] * dt;
        }
    }

    /** A signal that is just long enough ends inside a wide load. */
    @Launch(global = 16, entry = "wide", args = "taps = 20; signal = mixed 35; weights = mixed 20; out = zeros 16")
    @Launch(global = 16, entry = "wide", args = "taps = 16; signal = iota 31; weights = iota 16; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void shortestSignal(int taps, int[] signal, int[] weights, int[] out) {
        int i = GPU.get_global_id(0);
        int sum = 0;
        for (int k = 0; k < taps; k++) {
            sum += signal[i + k] * weights[k];
        }
        out[i] = sum;
    }

    /** Every dividend that the masks allow, where a product replaces the division. */
    @Launch(global = 131072, entry = "wide", args = "in = iota 131072; out = zeros 131072")
    @jtg.api.annotations.GPU
    public static void smallDividends(int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int small = in[i] & 0xFFF;
        int medium = in[i] & 0x1FFFF;
        int large = ~in[i] & 0x7FFFFFFF;
        out[i] = small / 9 + 3 * (small % 7) + 5 * (medium / 255) + 7 * (medium % 1000) + large / 7 + large / 641;
    }

    /** Four iterations share a test of the end, whatever the stride is. */
    @Launch(global = 4, entry = "fast", args = "first = 0; end = 61; stride = 4; in = mixed 64; out = zeros 4")
    @Launch(global = 4, entry = "fast", args = "first = 0; end = 13; stride = 4; in = mixed 64; out = zeros 4")
    @Launch(global = 4, entry = "fast", args = """
            first = -2147483648; end = -2147483641; stride = 5; in = mixed 64; out = zeros 4""")
    @Launch(global = 4, entry = "fast", args = """
            first = -2147483640; end = 9; stride = -3; in = mixed 64; out = zeros 4""")
    @Launch(global = 4, entry = "fast", args = """
            first = -2147483648; end = 2000000000; stride = 1300000001; in = mixed 64; out = zeros 4""")
    @jtg.api.annotations.GPU
    public static void strides(int first, int end, int stride, int[] in, int[] out) {
        int id = GPU.get_global_id(0);
        int hash = 0;
        for (int i = first + id; i < end; i += stride) {
            hash = hash * 31 + in[i & 63];
        }
        out[id] = hash;
    }
}
