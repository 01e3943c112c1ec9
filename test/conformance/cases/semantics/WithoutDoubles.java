// The exact operations on floats alone, so that a device without doubles runs them too.
import jtg.api.GPU;
import oracle.Launch;

public final class WithoutDoubles {
    @Launch(global = 512, args = "in = operands 512; out = zeros 3072")
    @Launch(global = 2000, subnormals = true, args = "in = tiny 2000; out = zeros 12000")
    @jtg.api.annotations.GPU
    public static void kernel(float[] in, float[] out) {
        int i = GPU.get_global_id(0);
        float a = in[3 * i];
        float b = in[3 * i + 1];
        out[6 * i] = a / b;
        out[6 * i + 1] = GPU.sqrt(a);
        out[6 * i + 2] = Math.fma(a, b, in[3 * i + 2]);
        out[6 * i + 3] = Math.fma(a, b, -(a * b));
        out[6 * i + 4] = a % b;
        out[6 * i + 5] = GPU.remainder(a, b);
    }
}
