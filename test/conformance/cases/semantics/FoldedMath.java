// A math function has one value, whether the device, the importer or a static initialiser computes it.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPUOptimize;
import oracle.Launch;

public final class FoldedMath {
    private static final double[] STRICT = new double[256];
    private static final double[] LOOSE = new double[256];

    static {
        for (int i = 0; i < STRICT.length; i++) {
            STRICT[i] = StrictMath.sin(StrictMath.pow(1.37, i));
            LOOSE[i] = GPU.exp(i * 0.37);
        }
    }

    @Launch(global = 256, args = "nan = -1; out = zeros 1536; floats = zeros 256")
    @jtg.api.annotations.GPU
    public static void kernel(long nan, @GPUGlobal double[] out, @GPUGlobal float[] floats) {
        int i = GPU.get_global_id(0);
        out[6 * i] = STRICT[i];
        out[6 * i + 1] = LOOSE[i] - GPU.exp(i * 0.37);
        // At these arguments the library does not give the nearest double, as C's would.
        out[6 * i + 2] = GPU.exp(0.45) + StrictMath.exp(1);
        out[6 * i + 3] = GPU.exp((i & 0) + 0.45);
        out[6 * i + 4] = StrictMath.copySign(1, Double.longBitsToDouble(nan));
        floats[i] = StrictMath.copySign(2f, Float.intBitsToFloat((int) nan));

        int[] sized = new int[(int) Math.pow(2, 3) + (int) Math.log10(1000)];
        out[6 * i + 5] = sized.length + Math.pow(i, 3) + Math.pow(-2, i % 40) + Math.pow(i, i % 5);
    }

    @Launch(global = 64, args = "x = random 64 0.01 100")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void withFastMath(@GPUGlobal double[] x) {
        x[GPU.get_global_id(0)] = StrictMath.log(x[GPU.get_global_id(0)]);
    }
}
