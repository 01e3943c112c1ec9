// Single-precision a*x + y over a length that no vector width divides.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Saxpy {
    @Launch(global = 1021, args = "a = 2.5; x = random 1021 -1 1; y = random 1021 -1 1")
    @jtg.api.annotations.GPU
    public static void kernel(float a, @GPUGlobal float[] x, @GPUGlobal float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }
}
