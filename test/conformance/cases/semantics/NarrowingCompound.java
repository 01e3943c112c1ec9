// Compound assignment and ++/-- compute in the wide type, then narrow to the variable's type.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class NarrowingCompound {
    @Launch(global = 6, args = """
            bytes = [127, -128, -1, 100, -77, 0]; shorts = [32767, -32768, -1, 20000, -12345, 0];
            ints = [2147483647, -2147483648, -1, 16777217, -7, 0]; out = zeros 60""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal byte[] bytes, @GPUGlobal short[] shorts, @GPUGlobal int[] ints, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        byte b = bytes[i];
        out[10 * i] = ++b;
        b += 200;
        out[10 * i + 1] = b;
        b >>>= 3;
        out[10 * i + 2] = b;
        b *= 2.75;
        out[10 * i + 3] = b;
        short s = shorts[i];
        s /= -1;
        out[10 * i + 4] = s;
        s <<= 17;
        out[10 * i + 5] = s + shorts[i] * shorts[i];
        int n = ints[i];
        n += 0.5f;
        out[10 * i + 6] = n;
        n -= 5000000000L;
        out[10 * i + 7] = n;
        out[10 * i + 8] = bytes[i]--;
        out[10 * i + 9] = shorts[i] *= 3;
        ints[i] *= 1.5;
    }
}
