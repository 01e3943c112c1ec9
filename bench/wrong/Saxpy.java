// Gets one element wrong by one ulp, which jtg-bench must notice.
import jtg.api.GPU;

public final class Saxpy {
    @jtg.api.annotations.GPU
    public static void kernel(float a, float[] x, float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = Float.intBitsToFloat(Float.floatToRawIntBits(a * x[i] + y[i]) ^ (i == 16382 ? 1 : 0));
    }
}
