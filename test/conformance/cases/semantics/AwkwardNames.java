// Legal Java names that are keywords, types, macros or built-ins in device languages, or that are not ASCII.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class AwkwardNames {
    static final int[] NULL = {4, 5, 6};

    static int main(int argc) {
        return argc + 1;
    }

    static int min(int struct, int union) {
        return struct * 2 - union;
    }

    static int barrier(int typedef) {
        return typedef ^ 9;
    }

    static int größe(int 幅) {
        return 幅 * 3;
    }

    static int grüße(int 高) {
        return 高 * 5;
    }

    @Launch(global = 6, args = """
            global = [1, 2, 3, -4, 50, 600]; constant = [0.5, 1.5, -2.0]; unsigned = 7;
            __kernel = zeros 18""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] global, @GPUConstant float[] constant, int unsigned, @GPUGlobal int[] __kernel) {
        int get_global_id = GPU.get_global_id(0);
        int kernel = global[get_global_id];
        int local = kernel + unsigned;
        int half = local / 2, float4 = half + 1, sizeof = float4 * 2, register = sizeof - kernel;
        int threadIdx = register + 3, template = threadIdx * 2, in = template - 1, uniform = in % 5;
        float sin = constant[get_global_id % 3], NAN = sin * 4, M_PI = NAN + 1;
        int gl_GlobalInvocationID = (int) M_PI, INT_MAX = NULL[get_global_id % 3];
        int a$b = 11 * kernel, a_b = 13, $ = 17, π = 3 + kernel, ρ = 19;
        __kernel[3 * get_global_id] = main(register) + min(template, uniform) + barrier(in);
        __kernel[3 * get_global_id + 1] = gl_GlobalInvocationID * 100 + INT_MAX;
        __kernel[3 * get_global_id + 2] = größe(a$b - a_b) + grüße(π * ρ + $);
    }
}
