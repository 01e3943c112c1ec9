// pow, exp, log, sin and cos give Java's special values, including negative bases and 1 to an infinite power.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class TranscendentalEdges {
    @Launch(global = 12, tolerance = {1e-5, 1e-6}, args = """
            x = [-2.0, -2.0, -2.0, 1.0, -1.0, 1.0, NaN, 0.0, -0.0, 9.0, 0.75, -Infinity];
            y = [3.0, -2.0, 0.5, NaN, Infinity, -Infinity, 0.0, 0.0, -3.0, 0.5, 2.5, 3.0];
            doubles = zeros 60; floats = zeros 36""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal double[] x, @GPUGlobal double[] y, @GPUGlobal double[] doubles, @GPUGlobal float[] floats) {
        int i = GPU.get_global_id(0);
        doubles[5 * i] = Math.pow(x[i], y[i]);
        doubles[5 * i + 1] = Math.exp(y[i]);
        doubles[5 * i + 2] = Math.log(x[i]);
        doubles[5 * i + 3] = Math.sin(x[i]);
        doubles[5 * i + 4] = Math.cos(y[i]);
        floats[3 * i] = GPU.pow((float) x[i], (float) y[i]);
        floats[3 * i + 1] = GPU.log((float) x[i]);
        floats[3 * i + 2] = GPU.exp((float) y[i]);
    }
}
