// Shift counts keep their low five bits for int and low six bits for long; >>> fills with zeros.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ShiftMasking {
    @Launch(global = 12, args = """
            counts = [0, 1, 31, 32, 33, 63, 64, 65, -1, -32, 255, -2147483648]; x = -1985229329;
            y = -81985529216486895; ints = zeros 84; longs = zeros 84""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] counts, int x, long y, @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        int n = counts[i];
        long wideCount = n + 0x100000000L;
        ints[7 * i] = x << n;
        ints[7 * i + 1] = x >> n;
        ints[7 * i + 2] = x >>> n;
        ints[7 * i + 3] = x << wideCount;
        ints[7 * i + 4] = (x + i) << 35;
        ints[7 * i + 5] = (x + i) >>> -4;
        ints[7 * i + 6] = (x << n) | (x >>> (32 - n));
        longs[7 * i] = y << n;
        longs[7 * i + 1] = y >> n;
        longs[7 * i + 2] = y >>> n;
        longs[7 * i + 3] = 1 << n;
        longs[7 * i + 4] = 1L << n;
        longs[7 * i + 5] = (y + i) >>> 64;
        longs[7 * i + 6] = x >>> wideCount;
    }
}
