// An int is widened exactly where the source says, and long constants and comparisons keep all 64 bits.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class LongWidening {
    @Launch(global = 6, args = """
            a = [2147483647, -2147483648, 123456789, -987654321, 1, 0];
            b = [4294967296, -4294967296, 9223372036854775807, -9223372036854775808, 4294967297,
                2147483648];
            out = zeros 60""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] a, @GPUGlobal long[] b, @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        int x = a[i];
        long y = b[i];
        out[10 * i] = (long) x * 1000;
        out[10 * i + 1] = (long) (x * 1000);
        out[10 * i + 2] = x * 3L + x * 3;
        out[10 * i + 3] = (long) x << 20;
        out[10 * i + 4] = x & 0xFFFFFFFFL;
        out[10 * i + 5] = (int) y;
        out[10 * i + 6] = (y > x ? 1 : 0) + (y == x ? 2 : 0) + (y < -y ? 4 : 0);
        out[10 * i + 7] = y == Long.MIN_VALUE ? Long.MAX_VALUE : y ^ Long.MIN_VALUE;
        out[10 * i + 8] = (long) Integer.MIN_VALUE - x;
        long state = y + x;
        for (int round = 0; round < 5; round++) {
            state = (state ^ state >>> 29) * 0xD1B54A32D192ED03L + 0x7FFFFFFF1L;
        }
        out[10 * i + 9] = state;
    }
}
