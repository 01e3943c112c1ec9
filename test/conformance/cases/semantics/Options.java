// The annotations that lift a rule still give the JVM's answer where it does not matter.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPUOptimize;
import jtg.api.annotations.GPUUnchecked;
import oracle.Launch;

public final class Options {
    @Launch(global = 99, tolerance = {1e-6, 1e-6}, args = "x = random 99 -1 1; y = random 99 -1 1")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void fastMath(@GPUGlobal float[] x, @GPUGlobal float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = x[i] * x[i] + y[i];
    }

    @Launch(global = 99, args = "at = random 99 0 50; x = iota 50; y = zeros 99")
    @GPUUnchecked
    @jtg.api.annotations.GPU
    public static void unchecked(@GPUGlobal int[] at, @GPUGlobal int[] x, @GPUGlobal int[] y) {
        int i = GPU.get_global_id(0);
        y[i] = 1000 / (x[at[i]] + 1);
    }
}
