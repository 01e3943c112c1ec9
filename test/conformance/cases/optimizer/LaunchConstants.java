// Division by what the launch fixes, and loops that test their arrays' alignment.
import jtg.api.GPU;
import jtg.api.annotations.GPUOptimize;
import oracle.Launch;

public final class LaunchConstants {
    private LaunchConstants() {}

    @Launch(global = 512, entry = "fast", args = "d = 1; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "fast", args = "d = 2; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "fast", args = "d = 3; in = operands 512; out = zeros 4096")
    @Launch(global = 511, entry = "fast", args = "d = 641; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "fast", args = "d = 65536; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "fast", args = "d = 1073741825; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "fast", args = "d = 2147483647; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "general", args = "d = -1; in = operands 512; out = zeros 4096")
    @Launch(global = 512, entry = "general", args = "d = -2147483648; in = operands 512; out = zeros 4096")
    @Launch(global = 1, faults = true, args = "d = 0; in = operands 512; out = zeros 4096")
    @jtg.api.annotations.GPU
    public static void divide(int d, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int x = in[3 * i];
        int multiple = x / d * d;
        out[8 * i] = x / d;
        out[8 * i + 1] = x % d;
        out[8 * i + 2] = multiple / d;
        out[8 * i + 3] = (multiple - 1) % d;
        out[8 * i + 4] = i / d + 1000 * (i % d);
        out[8 * i + 5] = Math.floorMod(x, in.length);
        out[8 * i + 6] = x / GPU.get_global_size(0);
        out[8 * i + 7] = Math.floorDiv(x, d);
    }

    @Launch(global = 64, args = "d = 0; x = random 64 -99 99")
    @Launch(global = 64, args = "d = -7; x = random 64 -99 99")
    @Launch(global = 63, args = "d = 7; x = random 64 -99 99")
    @jtg.api.annotations.GPU
    public static void divideIfPositive(int d, int[] x) {
        int i = GPU.get_global_id(0);
        x[i] = d > 0 ? x[i] / d : 1;
    }

    @Launch(global = 5, args = """
            n = 12; iterations = 11; a = random 60 -1 1;
            b = random 12 -1 1; c = random 60 -9 9; out = zeros 5""")
    @Launch(global = 5, args = """
            n = 12; iterations = 3; a = random 60 -1 1;
            b = random 12 -1 1; c = random 60 -9 9; out = zeros 5""")
    @Launch(global = 5, args = """
            n = 10; iterations = 10; a = random 60 -1 1;
            b = random 12 -1 1; c = random 60 -9 9; out = zeros 5""")
    @Launch(global = 5, args = """
            n = 12; iterations = 12; a = random 60 -1 1 at 1;
            b = random 12 -1 1; c = random 60 -9 9; out = zeros 5""")
    @Launch(global = 5, args = """
            n = 12; iterations = 12; a = random 60 -1 1;
            b = random 12 -1 1; c = random 60 -9 9 at 2; out = zeros 5""")
    @jtg.api.annotations.GPU
    public static void rows(int n, int iterations, float[] a, double[] b, byte[] c, double[] out) {
        int row = GPU.get_global_id(0);
        double sum = 0;
        for (int k = 0; k < iterations; k++) {
            sum = sum / 3 + a[row * n + k] * b[k] + c[row * n + k];
        }
        out[row] = sum;
    }

    @Launch(global = 9, args = "n = 7; in = random 15 -999 999; out = zeros 9")
    @GPUOptimize(vectorization = "prefer")
    @jtg.api.annotations.GPU
    public static void windows(int n, short[] in, int[] out) {
        int start = GPU.get_global_id(0);
        int hash = 0;
        for (int k = 0; k < n; k++) {
            hash = hash * 31 + in[start + k];
        }
        out[start] = hash;
    }
}
