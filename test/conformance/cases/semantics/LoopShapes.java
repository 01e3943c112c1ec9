// do-while, compound conditions, empty bodies, loops that share a start, and counters read after the loop ends.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class LoopShapes {
    static int shrink(int v) {
        do {
            do {
                v -= 3;
            } while (v % 4 != 0 && v > 0);
            v /= 2;
        } while (v > 2);
        return v;
    }

    @Launch(global = 9, args = "n = [0, 1, 2, 3, 7, 12, 27, -5, 40]; out = zeros 63")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] n, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int bound = n[i];
        int iterations = 0;
        int sum = 0;
        do {
            if (iterations % 3 == 1) continue;
            sum += iterations + 1;
        } while (++iterations < bound);
        out[7 * i] = sum * 100 + iterations;

        int k = 0;
        float level = bound;
        while (k < 6 && (level > 1.5f || k == 0)) {
            level *= 0.5f;
            k++;
        }
        out[7 * i + 1] = k;

        int left = bound;
        while (left-- > 4) { }
        out[7 * i + 2] = left;

        int low, high;
        for (low = 0, high = bound; low < high; low += 2, high--) { }
        out[7 * i + 3] = low * 100 + high;

        int previous;
        int current = 1;
        while (true) {
            previous = current;
            current = current * 2 + 1;
            if (current > bound) break;
        }
        out[7 * i + 4] = previous;
        out[7 * i + 5] = shrink(bound);

        if (bound > 2) {
            for (int a = bound; a > 0; a -= 200) {
                if (a == 7) return;
                if (a > 20) out[7 * i + 6] += a;
            }
        } else {
            for (byte b = 120; b > 0; b += 3) out[7 * i + 6]++;
        }
        out[7 * i + 6] += 1000;
    }
}
