// Decodes each element through a small table.
import generator.Problem;
import jtg.api.GPU;

public final class Lookup {
    @jtg.api.annotations.GPU
    public static void kernel(int[] codes, float[] table, float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = table[codes[i]];
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 26, 1 << 24, 1 << 14);
        int entries = 4096;
        p.grid(n).moves(8.0 * n).arguments(p.random(n, 0, entries), p.random(entries), p.random(n));
    }
}
