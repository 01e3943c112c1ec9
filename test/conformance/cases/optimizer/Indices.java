// Indices on both sides of each limit that range analysis must get right.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Indices {
    @Launch(global = 8, args = "a = iota 64; stride = 9; base = 0; out = zeros 8")
    @Launch(global = 8, args = "a = iota 64; stride = -9; base = 63; out = zeros 8")
    @Launch(global = 8, faults = true, args = "a = iota 64; stride = 9; base = 1; out = zeros 8")
    @Launch(global = 8, faults = true, args = "a = iota 64; stride = -9; base = 62; out = zeros 8")
    @Launch(global = 5, faults = true,
            args = "a = iota 64; stride = 0x40000001; base = 0; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void affine(@GPUGlobal int[] a, int stride, int base, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[base + i * stride];
    }

    // The sum wraps, so the test lets a negative index through, or a good one.
    @Launch(global = 8, args = "a = iota 8; skip = 3; back = 0; out = zeros 8")
    @Launch(global = 8, faults = true,
            args = "a = iota 8; skip = 2147483645; back = 0; out = zeros 8")
    @Launch(global = 8, args = "a = iota 8; skip = 2147483645; back = -2147483645; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void wrappedTest(@GPUGlobal int[] a, int skip, int back, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int at = i + skip;
        if (at < a.length) {
            out[i] = a[at + back];
        }
        out[i] += i + skip > i ? 100 : 200;
    }

    @Launch(global = 9, args = "a = iota 5; shift = 0; n = 5; out = zeros 9")
    @Launch(global = 9, args = "a = iota 5; shift = 0; n = -5; out = zeros 9")
    @Launch(global = 9, faults = true, args = "a = iota 5; shift = -1; n = 5; out = zeros 9")
    @Launch(global = 9, faults = true, args = "a = iota 5; shift = 0; n = 6; out = zeros 9")
    @Launch(global = 9, faults = true, args = "a = iota 5; shift = 0; n = 0; out = zeros 9")
    @Launch(global = 9, faults = true,
            args = "a = iota 5; shift = 2147483644; n = 5; out = zeros 9")
    @jtg.api.annotations.GPU
    public static void remainder(@GPUGlobal int[] a, int shift, int n, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[(i + shift) % n];
    }

    @Launch(global = 9, args = "a = iota 4; shift = -1; by = 2; out = zeros 9")
    @Launch(global = 9, faults = true, args = "a = iota 4; shift = -2; by = 2; out = zeros 9")
    @Launch(global = 9, faults = true, args = "a = iota 4; shift = 0; by = 2; out = zeros 9")
    @Launch(global = 9, args = "a = iota 4; shift = -7; by = -2; out = zeros 9")
    @Launch(global = 1, faults = true,
            args = "a = iota 4; shift = -2147483648; by = -1; out = zeros 9")
    @jtg.api.annotations.GPU
    public static void quotient(@GPUGlobal int[] a, int shift, int by, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[(i + shift) / by];
    }

    @Launch(global = 4, args = "a = iota 16; v = [0, -1, 15, 77]; mask = 15; out = zeros 4")
    @Launch(global = 4, faults = true,
            args = "a = iota 16; v = [0, -1, 15, 77]; mask = 16; out = zeros 4")
    @Launch(global = 4, faults = true,
            args = "a = iota 16; v = [0, -1, 15, 7]; mask = -1; out = zeros 4")
    @Launch(global = 4, faults = true,
            args = "a = iota 15; v = [0, -1, 3, 7]; mask = 7; out = zeros 4")
    @jtg.api.annotations.GPU
    public static void bits(
            @GPUGlobal int[] a, @GPUGlobal int[] v, int mask, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[v[i] & mask] + a[v[i] >>> 28] + a[(v[i] >> 29) + 4] + a[i << 33];
    }

    @Launch(global = 3, args = "a = iota 10; v = [-50, 4, 50]; top = 9; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 10; v = [-50, 4, 50]; top = 10; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 10; v = [-50, 4, 50]; top = -1; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 10; v = [1, -2147483648, 2]; top = 9; out = zeros 3")
    @jtg.api.annotations.GPU
    public static void clamped(
            @GPUGlobal int[] a, @GPUGlobal int[] v, int top, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[Math.min(Math.max(v[i], 0), top)] + a[Math.min(Math.abs(v[i]), 9)];
    }

    @Launch(global = 3, args = "a = iota 256; v = [0, 127, 5]; c = 200; s = 3; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 256; v = [0, -128, 5]; c = 0; s = 0; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 256; v = [0, 1, 2]; c = 65535; s = 0; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 256; v = [0, 1, 2]; c = 0; s = -1; out = zeros 3")
    @Launch(global = 3, faults = true,
            args = "a = iota 256; v = [0, 1, 2]; c = 0; s = 126; out = zeros 3")
    @jtg.api.annotations.GPU
    public static void narrow(
            @GPUGlobal int[] a, @GPUGlobal byte[] v, char c, short s, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = a[v[i] & 255] + a[v[i]] + a[c] + a[(char) s] + a[(byte) (s + i)];
    }

    @Launch(global = 10, args = "a = iota 10; n = 10; out = zeros 10")
    @Launch(global = 10, faults = true, args = "a = iota 10; n = 9; out = zeros 10")
    @Launch(global = 10, faults = true, args = "a = iota 10; n = 11; out = zeros 10")
    @jtg.api.annotations.GPU
    public static void notEqual(@GPUGlobal int[] a, int n, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        if (i != 0 && i != n - 1) {
            out[i] = a[i - 1] + a[i + 1];
        }
    }

    @Launch(global = 10, args = "a = iota 6; n = 6; anyway = false; out = zeros 10")
    @Launch(global = 10, faults = true, args = "a = iota 6; n = 6; anyway = true; out = zeros 10")
    @Launch(global = 10, faults = true, args = "a = iota 6; n = -1; anyway = false; out = zeros 10")
    @jtg.api.annotations.GPU
    public static void eitherTest(@GPUGlobal int[] a, int n, boolean anyway, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        if (Integer.compareUnsigned(i - 2, n) < 0 || anyway) {
            out[i] = a[i - 2];
        }
    }

    // The test is of one array's length, and the access is of whichever was chosen.
    @Launch(global = 8, args = "a = iota 8; b = iota 8; out = zeros 8")
    @Launch(global = 8, args = "a = iota 7; b = iota 6; out = zeros 8")
    @Launch(global = 8, faults = true, args = "a = iota 8; b = iota 7; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void otherLength(@GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int[] chosen = i % 2 == 0 ? a : b;
        if (i < a.length) {
            out[i] = chosen[i] + chosen.length;
        }
    }

    @Launch(global = {4, 3}, args = "a = iota 12; dx = 0; dy = 0; out = zeros 12")
    @Launch(global = {4, 3}, args = "a = iota 12; dx = 3; dy = 2; out = zeros 12")
    @Launch(global = {4, 3}, faults = true, args = "a = iota 12; dx = 1; dy = 1; out = zeros 11")
    @Launch(global = {4, 3}, faults = true, args = "a = iota 9; dx = 3; dy = 0; out = zeros 12")
    @Launch(global = {4, 3}, faults = true, args = "a = iota 12; dx = 3; dy = -1; out = zeros 12")
    @jtg.api.annotations.GPU
    public static void signedProduct(@GPUGlobal int[] a, int dx, int dy, @GPUGlobal int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        out[4 * y + x] = a[(x - dx) * (y - dy) + dx];
    }
}
