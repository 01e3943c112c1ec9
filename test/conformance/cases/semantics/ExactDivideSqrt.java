// Division and square root are correctly rounded; a reciprocal times the dividend is not close enough.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ExactDivideSqrt {
    @Launch(global = 200, args = """
            a = random 200 0.001 1000; b = random 200 0.001 1000; floats = zeros 1000;
            doubles = zeros 400; whole = zeros 200""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] a, @GPUGlobal float[] b,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles, @GPUGlobal int[] whole) {
        int i = GPU.get_global_id(0);
        floats[5 * i] = a[i] / b[i];
        floats[5 * i + 1] = a[i] / 3.0f;
        floats[5 * i + 2] = (float) Math.sqrt(a[i]);
        floats[5 * i + 3] = GPU.sqrt(b[i]);
        floats[5 * i + 4] = 1.0f / GPU.sqrt(a[i]);
        doubles[2 * i] = (double) a[i] / b[i];
        doubles[2 * i + 1] = Math.sqrt(a[i]);
        float step = i + 1;
        whole[i] = (int) (step * 4.0f / step);
    }
}
