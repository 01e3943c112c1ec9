// Division truncates towards zero and MIN_VALUE / -1 wraps, with variable and constant divisors.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class DivisionEdges {
    @Launch(global = 8, args = """
            a = [-2147483648, -2147483648, 2147483647, -9, 9, -9, -1, 0];
            b = [-1, -2147483648, -2147483648, 4, -4, -4, 8, -3];
            c = [-9223372036854775808, -9223372036854775808, 9223372036854775807, -9000000001,
                9000000001, -9, -1, 5];
            d = [-1, 3, -4294967296, 4, -4294967297, -4, 8, -9223372036854775808];
            ints = zeros 64; longs = zeros 48""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal long[] c, @GPUGlobal long[] d,
            @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        int x = a[i];
        ints[8 * i] = x / b[i];
        ints[8 * i + 1] = x % b[i];
        ints[8 * i + 2] = x / -1;
        ints[8 * i + 3] = x % -1;
        ints[8 * i + 4] = x / 8;
        ints[8 * i + 5] = x % 8;
        ints[8 * i + 6] = x / Integer.MIN_VALUE;
        ints[8 * i + 7] = x % -7;

        long y = c[i];
        longs[6 * i] = y / d[i];
        longs[6 * i + 1] = y % d[i];
        longs[6 * i + 2] = y / -1L;
        longs[6 * i + 3] = y % 16L;
        longs[6 * i + 4] = y / 1000000007L;
        longs[6 * i + 5] = x / d[i];
    }
}
