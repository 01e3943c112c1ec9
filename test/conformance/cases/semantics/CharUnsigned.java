// char is an unsigned 16-bit type in loads, casts, comparisons and arithmetic.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class CharUnsigned {
    @Launch(global = 7, args = """
            text = [0, 65, 255, 32767, 32768, 50000, 65535];
            bytes = [0, 1, -1, 127, -128, -50, 9]; out = zeros 56; wide = zeros 7""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal char[] text, @GPUGlobal byte[] bytes, @GPUGlobal int[] out, @GPUGlobal double[] wide) {
        int i = GPU.get_global_id(0);
        char c = text[i];
        out[8 * i] = c;
        out[8 * i + 1] = c > 'Z' ? 1 : 2;
        out[8 * i + 2] = (short) c;
        out[8 * i + 3] = (char) bytes[i];
        out[8 * i + 4] = c * c >> 3;
        out[8 * i + 5] = c == (short) c ? 1 : 2;
        out[8 * i + 6] = (c - 'a') / 5;
        out[8 * i + 7] = ~c;
        wide[i] = c;
        text[i] -= 66;
    }
}
