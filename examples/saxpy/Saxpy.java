import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;

/** Adds a multiple of one vector to another. */
public final class Saxpy {
    private Saxpy() {}

    @jtg.api.annotations.GPU
    public static void saxpy(float a, @GPUGlobal float[] x, @GPUGlobal float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }
}
