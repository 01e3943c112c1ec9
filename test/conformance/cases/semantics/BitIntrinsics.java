// Bit counting, rotation and reversal on Integer and Long, including zero inputs and oversized distances.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class BitIntrinsics {
    @Launch(global = 8, args = """
            a = [0, 1, -1, -2147483648, 2147483647, 305419896, -305419896, 65536];
            b = [0, 1, -1, -9223372036854775808, 9223372036854775807, 81985529216486895, 4294967296,
                2147483648];
            distance = [5, 0, 32, 1, -1, 64, 37, -70]; ints = zeros 64; longs = zeros 64""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] a, @GPUGlobal long[] b, @GPUGlobal int[] distance,
            @GPUGlobal int[] ints, @GPUGlobal long[] longs) {
        int i = GPU.get_global_id(0);
        int x = a[i];
        ints[8 * i] = Integer.bitCount(x);
        ints[8 * i + 1] = Integer.numberOfLeadingZeros(x);
        ints[8 * i + 2] = Integer.numberOfTrailingZeros(x);
        ints[8 * i + 3] = Integer.rotateLeft(x, distance[i]);
        ints[8 * i + 4] = Integer.rotateRight(x, distance[i]);
        ints[8 * i + 5] = Integer.reverse(x);
        ints[8 * i + 6] = Integer.reverseBytes(x);
        ints[8 * i + 7] = Integer.highestOneBit(x);
        long y = b[i];
        longs[8 * i] = Long.bitCount(y);
        longs[8 * i + 1] = Long.numberOfLeadingZeros(y);
        longs[8 * i + 2] = Long.numberOfTrailingZeros(y);
        longs[8 * i + 3] = Long.rotateLeft(y, distance[i]);
        longs[8 * i + 4] = Long.rotateRight(y, distance[i]);
        longs[8 * i + 5] = Long.reverse(y);
        longs[8 * i + 6] = Long.reverseBytes(y);
        longs[8 * i + 7] = Long.lowestOneBit(y);
    }
}
