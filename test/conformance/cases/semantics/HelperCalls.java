// Plain static helpers: overloads, narrow results, early returns, and one helper given arrays from different memories.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class HelperCalls {
    @Launch(global = 8, args = """
            data = [3, -200, 40000, 0, 129, -1, 77, 65536]; fixed = [10, 20, 30]; out = zeros 64""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] data, @GPUConstant int[] fixed, @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        int x = data[i];
        int[] mine = {x, i};
        out[8 * i] = twist(x) + twist((long) x) + (long) twist((float) x);
        out[8 * i + 1] = lowByte(x) * 100000L + lowChar(x);
        out[8 * i + 2] = sum(data) + 3L * sum(fixed) + 5L * sum(mine);
        out[8 * i + 3] = firstAbove(data, x);
        out[8 * i + 4] = halvings(x) * 1000000L + x;
        out[8 * i + 5] = isOdd(x) ? Nested.twist(x) : twist(twist(x));
        store(out, 8 * i + 6, x);
        clearFirst(mine);
        out[8 * i + 7] = mine[0] + mine[1];
    }

    static int twist(int v) {
        return v * 3 + 1;
    }

    static long twist(long v) {
        return v << 33;
    }

    static float twist(float v) {
        if (v < 0) {
            return -v;
        } else {
            return v / 2;
        }
    }

    private static byte lowByte(int v) {
        return (byte) v;
    }

    private static char lowChar(int v) {
        return (char) v;
    }

    static boolean isOdd(int v) {
        return v % 2 != 0;
    }

    static int sum(int[] values) {
        int total = 0;
        for (int v : values) total += v;
        return total;
    }

    static int firstAbove(int[] values, int floor) {
        for (int k = 0; k < values.length; k++) {
            if (values[k] > floor) return k;
        }
        return -1;
    }

    static int halvings(int v) {
        int count = 0;
        for (; v != 0; v /= 2) count++;
        return count;
    }

    static void store(long[] target, int at, int v) {
        if (v == 0) return;
        target[at] = twist(v);
    }

    static int clearFirst(int[] values) {
        int old = values[0];
        values[0] = -1;
        return old;
    }

    static final class Nested {
        static int twist(int v) {
            return -v;
        }
    }
}
