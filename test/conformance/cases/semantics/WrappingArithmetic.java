// Signed int and long arithmetic wraps, and comparisons see the wrapped value.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class WrappingArithmetic {
    @Launch(global = 8, args = """
            a = [2147483647, -2147483648, 50000, -50000, 1, -1, 1073741824, 2147483644];
            b = [9223372036854775807, -9223372036854775808, 3100000000, -3100000000, 1, -1,
                4611686018427387904, 77];
            ints = zeros 64; longs = zeros 40""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] a, @GPUGlobal long[] b, @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        int x = a[i];
        ints[8 * i] = x + 1 > x ? 1 : 2;
        ints[8 * i + 1] = x - 1 < x ? 1 : 2;
        ints[8 * i + 2] = x * x >> 12;
        ints[8 * i + 3] = x * 2 / 2;
        ints[8 * i + 4] = x < 0 && -x < 0 ? 1 : 2;
        ints[8 * i + 5] = x * x < 0 ? 1 : 2;
        ints[8 * i + 6] = -(x << 31);
        int steps = 0;
        for (int k = x; k > 0 && steps < 40; k++) {
            steps++;
        }
        ints[8 * i + 7] = steps;

        long y = b[i];
        longs[5 * i] = y + 1 > y ? 1 : 2;
        longs[5 * i + 1] = y * y >> 7;
        longs[5 * i + 2] = y * 4 / 4;
        longs[5 * i + 3] = -y;
        longs[5 * i + 4] = (long) (x + 5) + y;
    }
}
