// Dense and sparse switches with fall-through, a default in the middle, extreme keys, and continue and return in an arm.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

@SuppressWarnings("fallthrough")
public final class SwitchFallThrough {
    @Launch(global = 14, args = """
            keys = [-2, -1, 0, 1, 2, 3, 4, 5, 6, 1000, -70000, 2147483647, -2147483648, 65536];
            out = zeros 56""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] keys, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int key = keys[i];
        int dense = 0;
        switch (key) {
            case -1: dense += 1;
            case 0: dense += 2; break;
            case 4: dense += 4;
            default: dense += 8;
            case 1:
            case 2: dense += 16;
                if (key == 2) break;
            case 5: dense += 32;
        }
        out[4 * i] = dense;

        int sparse = 100;
        switch (key) {
            case Integer.MAX_VALUE: sparse += 1;
            case -70000: sparse += 2; break;
            case 1000: sparse += 4;
            case Integer.MIN_VALUE: sparse += 8; break;
            case 0: sparse += 16;
        }
        out[4 * i + 1] = sparse;

        int total = 0;
        for (int k = 0; k < 7; k++) {
            switch ((key + k) & 3) {
                case 0: continue;
                case 1: total += k; break;
                case 2: total *= 3;
                default: total -= 1;
            }
            total += 10;
        }
        out[4 * i + 2] = total;

        switch (key) {
            case 0: out[4 * i + 3] = 70; return;
            case 1: return;
            case 2: out[4 * i + 3] = 72; break;
            case 3: out[4 * i + 3] = 73; return;
        }
        out[4 * i + 3] += 500;
    }
}
