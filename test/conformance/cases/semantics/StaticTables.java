// Static final tables of each width and constants set by the class initialiser are readable from a kernel.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class StaticTables {
    private static final int STRIDE = 4;
    private static final byte[] SIGNED = {-128, -1, 0, 127, 5};
    private static final char[] LETTERS = {'a', '\u00e9', '\uffff'};
    private static final long[] WIDE = {Long.MIN_VALUE, 0x123456789AL, -1L};
    private static final float[] TAPS = {0.1f, -0.0f, Float.POSITIVE_INFINITY, 1.0e-3f};
    private static final int[] TRIANGLES = new int[32];
    private static final int LARGEST;

    static {
        for (int k = 1; k < TRIANGLES.length; k++) {
            TRIANGLES[k] = TRIANGLES[k - 1] + k;
        }
        LARGEST = TRIANGLES[31];
    }

    @Launch(global = 12, args = """
            pick = [0, 1, 2, 3, 4, 5, 6, 7, 100, 255, 31, 18]; longs = zeros 48;
            floats = zeros 12""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] pick, @GPUGlobal long[] longs, @GPUGlobal float[] floats) {
        int i = GPU.get_global_id(0);
        int k = pick[i];
        longs[STRIDE * i] = SIGNED[k % SIGNED.length];
        longs[STRIDE * i + 1] = LETTERS[k % LETTERS.length];
        longs[STRIDE * i + 2] = WIDE[k % 3];
        longs[STRIDE * i + 3] = LARGEST - TRIANGLES[k & 31];
        floats[i] = TAPS[k & 3] * (k + 1);
    }
}
