// Math.floorDiv and Math.floorMod round towards negative infinity for every mix of signs and widths.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class FloorDivMod {
    @Launch(global = 10, args = """
            a = [11, -11, 11, -11, -12, 0, -2147483648, -2147483648, 2147483647, -1];
            b = [4, 4, -4, -4, 4, -5, -1, 2147483647, -2147483648, 2147483647];
            c = [50000000003, -50000000003, 50000000003, -50000000003, -12, 0, -9223372036854775808,
                -9223372036854775808, 9223372036854775807, -1];
            ints = zeros 30; longs = zeros 40""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] a, @GPUGlobal int[] b, @GPUGlobal long[] c,
            @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        ints[3 * i] = Math.floorDiv(a[i], b[i]);
        ints[3 * i + 1] = Math.floorMod(a[i], b[i]);
        ints[3 * i + 2] = Math.floorMod(c[i], b[i]);
        long wide = b[i];
        longs[4 * i] = Math.floorDiv(c[i], wide);
        longs[4 * i + 1] = Math.floorMod(c[i], wide);
        longs[4 * i + 2] = Math.floorDiv(c[i], b[i]);
        longs[4 * i + 3] = Math.floorMod(c[i], -6000000000L);
    }
}
