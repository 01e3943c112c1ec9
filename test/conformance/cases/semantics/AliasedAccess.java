// A load keeps the value it read before a store, and sees stores made through another index or reference.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class AliasedAccess {
    static int writeThenRead(int[] target, int[] source, int at) {
        int before = source[at];
        target[at] = before + 1000;
        return source[at] - before;
    }

    @Launch(global = 8, args = """
            cells = random 32 1 100; other = random 32 100 200; slot = [0, 1, 2, 3, 0, 0, 2, 1];
            out = zeros 32""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] cells, @GPUGlobal int[] other, @GPUGlobal int[] slot, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int base = 4 * i;
        int p = cells[base], q = cells[base + 1], r = cells[base + 2], s = cells[base + 3];
        cells[base] = s * 3;
        cells[base + 1] = p * 3;
        cells[base + 2] = q * 3;
        cells[base + 3] = r * 3;

        cells[base + slot[i]] = -5;
        out[base] = cells[base];

        int[] view = i % 2 == 0 ? cells : other;
        int held = cells[base + 1];
        view[base + 1] += 9;
        out[base + 1] = cells[base + 1] - held;

        for (int k = 0; k < 4; k++) {
            view[base + k] += cells[base + 2];
        }
        out[base + 2] = view[base + 3];
        out[base + 3] = writeThenRead(cells, cells, base) + 2 * writeThenRead(other, cells, base) + 1;
    }
}
