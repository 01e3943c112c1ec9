// Scalars of every primitive type arrive intact and may be reassigned; neighbouring narrow elements are stored separately.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ScalarArguments {
    @Launch(global = 7, args = """
            flip = true; b = -100; l = -5000000000; s = -30000; d = 0.1; c = 60000; f = -2.5;
            n = 3; flags = [true, false, false, true, true, false, true]; bytes = zeros 7;
            shorts = zeros 7; out = zeros 21""")
    @jtg.api.annotations.GPU
    public static void kernel(boolean flip, byte b, long l, short s, double d, char c, float f, int n,
            @GPUGlobal boolean[] flags, @GPUGlobal byte[] bytes, @GPUGlobal short[] shorts, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        n += i;
        flip &= i != 4;
        flags[i] ^= flip;
        bytes[i] = (byte) (b * n);
        shorts[i] = (short) (s - c * i);
        out[3 * i] = l * n + b + s + c;
        out[3 * i + 1] = flags[i] ? d : f;
        out[3 * i + 2] = flip ? n : -n;
    }
}
