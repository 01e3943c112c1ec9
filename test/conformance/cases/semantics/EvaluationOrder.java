// Operands, indices and arguments are evaluated left to right, each side effect at its own place.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class EvaluationOrder {
    static int digits(int a, int b, int c) {
        return a * 10000 + b * 100 + c;
    }

    static int bump(int[] cells, int at) {
        cells[at] += 7;
        return cells[at];
    }

    @Launch(global = 4, args = "seed = [3, -4, 0, 19]; out = zeros 56")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] seed, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int base = 14 * i;
        int p = base;
        out[p++] = p;
        out[p] = ++p;
        out[p++] += p * 100;
        out[p] = out[p + 1] = p = base + 5;
        int x = seed[i];
        out[base + 5] = x++ * 10 + x-- - --x;
        x = x++;
        x += x += 3;
        out[base + 6] = x;
        out[base + 7] = digits(x++, x *= 2, --x);
        int late;
        out[base + 8] = x + (x = late = i + 2) * x + late;
        out[base + 9] = seed[i] * 100 + bump(seed, i);
        seed[i] -= bump(seed, i) * 2;
        out[base + 10] = seed[i];
        out[base + 11] = x + (i > 1 ? x++ : --x) * 10 + x * 100;
        out[base + 12] = seed[i]++ - ++seed[i];
        out[base + 13] = bump(seed, i) - 2 * bump(seed, i);
    }
}
