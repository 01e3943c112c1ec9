// Control flow that is hard to give a structure.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Exits {
    static int find(int[] data, int from, int wanted) {
        for (int row = from; row < 8; row++) {
            for (int column = 0; column < 8; column++) {
                if (data[8 * row + column] == wanted) {
                    return 8 * row + column;
                }
                if (data[8 * row + column] < -7) {
                    break;
                }
            }
        }
        return -1;
    }

    @Launch(global = 200, args = "data = random 64 -9 10; out = zeros 200")
    @jtg.api.annotations.GPU
    public static void labels(@GPUGlobal int[] data, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int hash = i;
        int a;
        int b = -1;
        outer:
        for (a = 0; a < 6; a++) {
            middle:
            for (b = a; b < 6; b++) {
                for (int c = 0; c < 4; c++) {
                    hash = 31 * hash + data[(hash >>> 3) & 63];
                    switch (hash & 31) {
                        case 0:
                            continue outer;
                        case 1:
                            hash ^= c;
                            continue middle;
                        case 2:
                            break middle;
                        case 3:
                            if (a > 2) {
                                break outer;
                            }
                            break;
                        case 4:
                            if (b == 4) {
                                out[i] = -hash;
                                return;
                            }
                            continue;
                        default:
                            hash += b;
                    }
                    hash ^= hash >>> 7;
                }
                hash += find(data, b, hash % 10);
            }
            hash -= b;
        }
        out[i] = hash + 1000 * a + b;
    }

    @Launch(global = 64, args = "code = random 200 -1 7; out = zeros 64")
    @Launch(global = 64, faults = true, args = "code = random 70 -1 5; out = zeros 64")
    @jtg.api.annotations.GPU
    public static void interpreter(@GPUGlobal byte[] code, @GPUGlobal long[] out) {
        int[] stack = new int[4];
        int top = 0;
        int pc = GPU.get_global_id(0);
        long x = 1;
        long y = 2;
        while (true) {
            switch (code[pc++]) {
                case -1 -> {
                    long held = x;
                    x = y;
                    y = held;
                    continue;
                }
                case 0 -> stack[top++ & 3] = (int) x;
                case 1 -> x += stack[--top & 3];
                case 2 -> pc += x % 2 == 0 ? 1 : 2;
                case 3 -> {
                    do {
                        y = 3 * y + 1;
                    } while (y % 5 != 0 && ++x % 4 != 0);
                }
                case 6 -> {
                    out[GPU.get_global_id(0)] = x * 1000 + y;
                    return;
                }
                default -> y = x;
            }
            x = x * 7 + top;
        }
    }

    @Launch(global = 128, args = "v = random 130 -3 4; out = zeros 256")
    @jtg.api.annotations.GPU
    public static void tangledConditions(@GPUGlobal int[] v, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int p = v[i];
        int q = v[i + 1];
        int r = v[i + 2];
        int count = 0;
        block: {
            if ((p > 0 ? q++ > 0 : r-- < 0) || p == q && (count += 5) > r) {
                if (q != 0 && r / q > 0 || ++count == 6) {
                    break block;
                }
                count += 10;
            } else if (!(p < q ^ q < r) && (r == 0 || p % r == 0)) {
                count += 100;
                break block;
            }
            while ((p++ < 2 || q-- > 0) && (r += 2) < 9) {
                count += 1000;
            }
        }
        out[2 * i] = ((count * 16 + p) * 16 + q) * 16 + r;
    }

    @Launch(global = 16, args = "v = random 16 0 30; out = zeros 64")
    @jtg.api.annotations.GPU
    public static void rotatesValues(@GPUGlobal int[] v, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int a = 1;
        int b = 1;
        int c = 3;
        int last = -1;
        int k = 0;
        while (true) {
            last = a;
            if (k++ >= v[i]) {
                break;
            }
            if ((a + k) % 3 == 0) {
                a = b;
                b = a;
                continue;
            }
            a = b;
            b = c;
            c = last + k;
        }
        out[4 * i] = a;
        out[4 * i + 1] = b;
        out[4 * i + 2] = c;
        out[4 * i + 3] = last + 100 * k;
    }
}
