// Which entry point runs, and that each gives the JVM's answer.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ElementWise {
    @Launch(global = 1024, entry = "wide", args = "a = 2.5; x = random 1024 -1 1; y = iota 1024")
    @Launch(global = 1021, entry = "wide", args = "a = 2.5; x = random 1021 -1 1; y = iota 1021")
    @Launch(global = 1022, entry = "wide", args = "a = 2.5; x = random 2000 -1 1; y = iota 2000")
    @Launch(global = 1, args = "a = 2.5; x = [3]; y = [4]")
    @Launch(global = 3, args = "a = 2.5; x = iota 3; y = iota 3")
    @Launch(global = 96, local = 3, entry = "wide", args = "a = 2.5; x = iota 96; y = iota 96")
    @Launch(global = 99, entry = "fast", args = "a = 2.5; x = iota 99 at 1; y = iota 99")
    @Launch(global = 99, entry = "fast", args = "a = 2.5; x = iota 99; y = iota 99 at 2")
    @Launch(global = 99, entry = "general", args = "a = 2.5; x = random 99 -1 1; y = same x")
    @Launch(global = 64, entry = "general", faults = true, args = "a = 1; x = iota 63; y = iota 64")
    @Launch(global = 64, entry = "general", faults = true, args = "a = 1; x = iota 64; y = iota 61")
    @Launch(global = 2, entry = "general", faults = true, args = "a = 1; x = zeros 0; y = iota 2")
    @jtg.api.annotations.GPU
    public static void saxpy(float a, @GPUGlobal float[] x, @GPUGlobal float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }

    @Launch(global = 1024, entry = "wide", args = "n = 1001; x = iota 1001; y = iota 1001")
    @Launch(global = 1024, entry = "wide", args = "n = 1002; x = iota 1024; y = iota 1024")
    @Launch(global = 510, entry = "wide", args = "n = 1024; x = iota 1024; y = iota 1024")
    @Launch(global = 64, args = "n = 0; x = zeros 0; y = zeros 0")
    @Launch(global = 64, args = "n = -2147483648; x = iota 8; y = iota 8")
    @Launch(global = 63, args = "n = 2147483647; x = iota 63; y = iota 63")
    @Launch(global = 64, entry = "fast", args = "n = 50; x = iota 50 at 3; y = iota 50 at 3")
    @Launch(global = 64, entry = "general", args = "n = 50; x = iota 50; y = same x")
    @Launch(global = 64, entry = "general", faults = true,
            args = "n = 51; x = iota 50; y = iota 64")
    @jtg.api.annotations.GPU
    public static void guarded(int n, @GPUGlobal int[] x, @GPUGlobal int[] y) {
        int i = GPU.get_global_id(0);
        if (i < n) {
            y[i] = 3 * x[i] + i;
        }
    }

    @Launch(global = 512, entry = "wide", args = "pixels = random 499 -128 128; gain = 40")
    @Launch(global = 17, args = "pixels = random 499 -128 128; gain = 40")
    @Launch(global = 512, args = "pixels = random 499 -128 128 at 8; gain = 40")
    @jtg.api.annotations.GPU
    public static void bytes(@GPUGlobal byte[] pixels, int gain) {
        int i = GPU.get_global_id(0);
        if (i >= pixels.length) {
            return;
        }
        pixels[i] = (byte) Math.min((pixels[i] & 255) + gain, 255);
    }

    @Launch(global = 203,
            args = "b = iota 203; s = iota 203; c = iota 203; d = zeros 203; odd = zeros 203")
    @Launch(global = 203,
            args = "b = iota 203 at 2; s = iota 203; c = iota 203; d = zeros 203; odd = zeros 203 at 1")
    @jtg.api.annotations.GPU
    public static void mixedWidths(
            @GPUGlobal byte[] b, @GPUGlobal short[] s, @GPUGlobal char[] c, @GPUGlobal double[] d, @GPUGlobal boolean[] odd) {
        int i = GPU.get_global_id(0);
        d[i] = b[i] * 0.5 + s[i];
        c[i] -= 100;
        odd[i] = (b[i] & 1) != 0;
    }

    // Elements that are not written keep their values, though an upload might be skipped.
    @Launch(global = 130, args = "x = random 130 -5 5; y = iota 130")
    @Launch(global = 130, args = "x = random 130 1 5; y = iota 140")
    @jtg.api.annotations.GPU
    public static void someWritten(@GPUGlobal int[] x, @GPUGlobal int[] y) {
        int i = GPU.get_global_id(0);
        if (x[i] > 0) {
            y[i] = x[i];
        }
    }

    @Launch(global = 100, args = "y = iota 100; n = 100")
    @Launch(global = 100, args = "y = iota 101; n = 101")
    @Launch(global = 100, args = "y = iota 100; n = 99")
    @Launch(global = {100, 1}, args = "y = iota 120; n = 120")
    @jtg.api.annotations.GPU
    public static void onlyWritten(@GPUGlobal long[] y, int n) {
        int i = GPU.get_global_id(0);
        if (i < n) {
            y[i] = -i;
        }
    }

    @Launch(global = 61, args = "x = iota 69; y = iota 69; from = 4; to = 8")
    @Launch(global = 61, args = "x = iota 69; y = iota 69; from = 1; to = 4")
    @Launch(global = 61, args = "x = iota 69; y = iota 69; from = 0; to = 3")
    @Launch(global = 61, faults = true, args = "x = iota 69; y = iota 69; from = -4; to = 0")
    @Launch(global = 61, faults = true,
            args = "x = iota 69; y = iota 69; from = 0; to = 2147483644")
    @jtg.api.annotations.GPU
    public static void shifted(@GPUGlobal float[] x, @GPUGlobal float[] y, int from, int to) {
        int i = GPU.get_global_id(0);
        y[to + i] = x[from + i] + x[from + i + 1];
    }

    @Launch(global = {16, 5}, args = "x = iota 80; y = iota 80; width = 16; pitch = 16")
    @Launch(global = {16, 5}, args = "x = iota 80; y = iota 80; width = 13; pitch = 16")
    @Launch(global = {16, 5}, args = "x = iota 80; y = iota 80; width = 13; pitch = 13")
    @Launch(global = {14, 5}, args = "x = iota 80; y = iota 80; width = 16; pitch = 14")
    @Launch(global = {16, 6}, faults = true,
            args = "x = iota 80; y = iota 96; width = 16; pitch = 16")
    @Launch(global = {16, 2}, faults = true,
            args = "x = iota 80; y = iota 80; width = 16; pitch = -16")
    @jtg.api.annotations.GPU
    public static void rows(@GPUGlobal int[] x, @GPUGlobal int[] y, int width, int pitch) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        if (column < width) {
            y[row * pitch + column] = x[row * pitch + column] * 100 + row;
        }
    }

    @Launch(global = 1024, entry = "wide", args = "rgb = random 3072 0 100; gamma = mixed 100; bgr = iota 3072")
    @Launch(global = 1021, entry = "wide", args = "rgb = random 3063 0 100; gamma = mixed 100; bgr = iota 3070")
    @Launch(global = 5, args = "rgb = iota 15 at 1; gamma = mixed 100; bgr = iota 15")
    @Launch(global = 1021, entry = "wide", faults = true, args = """
            rgb = random 3063 0 100 but 301:100 302:-1; gamma = mixed 100; bgr = iota 3063""")
    @Launch(global = 1021, entry = "wide", faults = true, args = """
            rgb = random 3063 0 100 but 3062:127; gamma = mixed 100; bgr = iota 3063""")
    @jtg.api.annotations.GPU
    public static void interleaved(byte[] rgb, byte[] gamma, byte[] bgr) {
        int i = GPU.get_global_id(0);
        for (int channel = 0; channel < 3; channel++) {
            bgr[3 * i + 2 - channel] = gamma[rgb[3 * i + channel]];
        }
    }

    @Launch(global = 50, args = "x = iota 100; y = zeros 150; z = iota 51")
    @jtg.api.annotations.GPU
    public static void strides(@GPUGlobal int[] x, @GPUGlobal int[] y, @GPUGlobal int[] z) {
        int i = GPU.get_global_id(0);
        y[3 * i] = x[2 * i + 1];
        y[3 * i + 2] = x[2 * i] + z[50 - i] + z[i / 2] + z[0];
    }

    // The true branch holds at both ends of a thread's work-items, but not between them.
    @Launch(global = 67, args = "y = iota 67; hole = 5")
    @Launch(global = 67, args = "y = iota 67; hole = 10")
    @jtg.api.annotations.GPU
    public static void holes(@GPUGlobal int[] y, int hole) {
        int i = GPU.get_global_id(0);
        if (i != hole && i % 4 != 1 && i * 0x40000001 != 0x80000012) {
            y[i] = -y[i];
        }
    }

    @Launch(global = 67, args = "y = iota 67; low = 5; high = 30")
    @Launch(global = 67, args = "y = iota 67; low = 9; high = 10")
    @Launch(global = 67, args = "y = iota 67; low = -2147483642; high = 2147483647")
    @jtg.api.annotations.GPU
    public static void window(@GPUGlobal int[] y, int low, int high) {
        int i = GPU.get_global_id(0);
        if (i - low >= 0 && i <= high) {
            y[i] += 1000;
        }
    }

    @Launch(global = 70, args = "y = iota 70; n = 70; terms = random 9 -1 1")
    @jtg.api.annotations.GPU
    public static void perItemState(@GPUGlobal float[] y, int n, @GPUConstant float[] terms) {
        int i = GPU.get_global_id(0);
        float[] own = new float[3];
        own[i % 3] = y[i];
        for (int k = 0; k < 9; k++) {
            own[k % 3] += terms[k] * i;
        }
        y[i] = own[0] - own[1] * own[2] + GPU.get_global_size(0) + n;
    }
}
