// for-each and array.length see each array's own odd length, and surplus work-items write nothing.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ForEachLength {
    static int last(int[] values) {
        return values[values.length - 1];
    }

    @Launch(global = 48, local = 16, args = """
            weights = [0.5, -1.25, 3.0, 0.125, 7.0]; bytes = random 13 -128 128;
            single = [9000000000]; data = random 101 -50 50; out = zeros 37""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUConstant float[] weights, @GPUGlobal byte[] bytes, @GPUGlobal long[] single,
            @GPUGlobal int[] data, @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        if (i >= out.length) {
            return;
        }
        float mixed = 0.0f;
        for (float w : weights) {
            mixed += w * i;
        }
        long total = (long) mixed;
        for (int b : bytes) {
            if (b < i - 60) continue;
            total += b;
        }
        for (long v : single) {
            total += v;
        }
        for (int k = i; k < data.length; k += out.length) {
            total += data[k];
        }
        out[i] = total * 1000 + weights.length * bytes.length + single.length + last(data);
    }
}
