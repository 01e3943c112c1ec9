// Loops whose ends slide with the work-item.
import jtg.api.GPU;
import oracle.Launch;

public final class Windows {
    private Windows() {}

    @Launch(global = 64, entry = "streamed", args = "n = 64; radius = 2; in = random 64 -99 99; out = zeros 64")
    @Launch(global = 37, args = "n = 37; radius = 50; in = random 37 -99 99; out = zeros 37")
    @Launch(global = 8, args = "n = 8; radius = -1; in = iota 8; out = iota 8")
    @Launch(global = 8, faults = true, args = "n = 9; radius = 1; in = iota 8; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void clamped(int n, int radius, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int sum = 0;
        for (int k = Math.max(i - radius, 0); k < Math.min(i + radius + 1, n); k++) {
            sum = 3 * sum + in[k];
        }
        out[i] = sum;
    }

    /** A huge radius means the whole row, and must take no longer than that. */
    @Launch(global = 16, entry = "wide", args = "n = 16; radius = 3; in = iota 16; out = zeros 16")
    @Launch(global = 16, args = "n = 16; radius = 250000000; in = iota 16; out = zeros 16")
    @Launch(global = 16, args = "n = 16; radius = 2147483647; in = iota 16; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void hugeRadius(int n, int radius, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int sum = in[i];
        for (int k = Math.max(i - radius, 0); k < Math.min(i + radius + 1, n); k++) {
            sum += k & i;
        }
        out[i] = sum;
    }

    @Launch(global = 64, entry = "wide", args = "taps = 5; in = random 68 -99 99; out = zeros 64")
    @Launch(global = 37, args = "taps = 1; in = random 37 -99 99; out = zeros 37")
    @Launch(global = 8, args = "taps = 0; in = zeros 0; out = iota 8")
    @Launch(global = 8, faults = true, args = "taps = 3; in = iota 9; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void unclamped(int taps, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int sum = 0;
        for (int k = i; k < i + taps; k++) {
            sum = 3 * sum + in[k];
        }
        out[i] = sum;
    }

    @Launch(global = {16, 9}, entry = "wide|tiled", args = "w = 16; h = 9; in = random 144 -99 99; out = zeros 144")
    @Launch(global = {13, 11}, entry = "tiled", args = "w = 13; h = 11; in = random 143 -99 99; out = zeros 143")
    @Launch(global = {1, 1}, args = "w = 1; h = 1; in = [7]; out = zeros 1")
    @jtg.api.annotations.GPU
    public static void clampedSquare(int w, int h, int[] in, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int sum = 0;
        for (int row = Math.max(y - 1, 0); row <= Math.min(y + 1, h - 1); row++) {
            for (int column = Math.max(x - 1, 0); column <= Math.min(x + 1, w - 1); column++) {
                sum = 3 * sum + in[row * w + column];
            }
        }
        out[y * w + x] = sum;
    }

    @Launch(global = {16, 9}, entry = "tiled", args = "w = 20; side = 3; in = random 220 -99 99; out = zeros 180")
    @Launch(global = {13, 11}, entry = "tiled", args = "w = 14; side = 2; in = random 168 -99 99; out = zeros 154")
    @jtg.api.annotations.GPU
    public static void unclampedSquare(int w, int side, int[] in, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int sum = 0;
        for (int row = y; row < y + side; row++) {
            for (int column = x; column < x + side; column++) {
                sum = 3 * sum + in[row * w + column];
            }
        }
        out[y * w + x] = sum;
    }

    /** The only axis is dimension 1, whose size decides whether the ends wrap. */
    @Launch(global = {1, 8}, entry = "wide", args = "stride = 3; n = 4; in = iota 8; out = zeros 8")
    @Launch(global = {1, 8}, args = "stride = 2147483647; n = 4; in = iota 8; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void wrappingEnds(int stride, int n, int[] in, int[] out) {
        int y = GPU.get_global_id(1);
        int sum = 0;
        for (int k = y * stride; k < y * stride + n; k++) {
            sum += 1 + (k & 1);
        }
        out[y] = sum + in[y];
    }
}
