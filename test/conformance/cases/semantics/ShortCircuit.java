// && and || skip their right side, so guarded loads, divisions and side effects do not happen; & and | do not skip.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ShortCircuit {
    @Launch(global = 8, args = """
            at = [0, 3, 4, -1, 2, 1000000, 1, -2147483648]; table = [5, -6, 0, 12];
            divisor = [0, 3, 0, -2, 7, 1, 0, 50]; out = zeros 56""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] at, @GPUGlobal int[] table, @GPUGlobal int[] divisor, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int k = at[i];
        int d = divisor[i];
        out[7 * i] = k >= 0 && k < table.length && table[k] > 0 ? 1 : 2;
        out[7 * i + 1] = d == 0 || 20 / d > 4 ? 1 : 2;
        out[7 * i + 2] = k < 0 || k >= table.length ? -9 : table[k];
        if ((k == 0 || k == 3) && d >= 0 || !(k < 2 || d > 5) && i != 5) {
            out[7 * i + 3] = 10;
        } else if (k < 0 && (d < 0 || d > 40) || i == 6) {
            out[7 * i + 3] = 20;
        } else {
            out[7 * i + 3] = 30;
        }
        int trail = 0;
        boolean lazy = (trail += 1) > d && (trail += 10) > k || (trail += 100) > 105;
        out[7 * i + 4] = trail;
        boolean eager = (trail += 1) < d & (trail += 10) > k | (trail += 100) % 2 == i % 2;
        out[7 * i + 5] = trail;
        out[7 * i + 6] = (lazy ^ eager ? 1 : 0) + (lazy == (d > 0 || k == 0) ? 2 : 0);
    }
}
