// The first kernel that anyone writes: one builtin applied to each element.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Transform {
    @Launch(global = 100, args = """
            input = random 100 -10 10; output = zeros 100""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal float[] input, @GPUGlobal float[] output) {
        int i = GPU.get_global_id(0);
        output[i] = 2.0f + GPU.sin(input[i]);
    }
}
