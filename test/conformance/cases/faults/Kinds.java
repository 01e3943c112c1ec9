// Each kind of fault names its line, callers and work-item. A clean launch follows them.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Kinds {
    static final int[] TABLE = {3, 1, 4, 1, 5};

    static int element(int[] array, int index) {
        return array[index];
    }

    static int twiceRemoved(int[] array, int index) {
        return element(array, index - 1);
    }

    @Launch(global = 9, faults = true, args = "kind = 0; at = 8; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true,
            args = "kind = 0; at = -2147483648; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 1; at = -1; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 1; at = 0x40000000; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 2; at = 5; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 3; at = 3; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 4; at = 0; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 5; at = 8; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 6; at = 8; a = iota 8; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 7; at = 8; a = iota 8; out = iota 9")
    @Launch(global = 9, args = "kind = 7; at = 7; a = iota 8; out = iota 9")
    @jtg.api.annotations.GPU
    public static void index(int kind, int at, @GPUGlobal int[] a, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = -1;
        if (i != 6) {
            return;
        }
        int[] own = {i, kind, at};
        switch (kind) {
            case 0 -> out[i] = a[at];
            case 1 -> a[at] = 5;
            case 2 -> out[i] = TABLE[at];
            case 3 -> out[i] = own[at];
            case 4 -> out[i] = twiceRemoved(a, at);
            case 5 -> GPU.atomic_add(a, at, 1);
            case 6 -> element(a, at);
            default -> out[i] = a[at] * 0;
        }
    }

    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 0; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 1; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 2; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 3; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 4; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 5; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, faults = true, args = "kind = 6; zero = 0; out = iota 60")
    @Launch(global = {3, 4, 5}, args = "kind = 0; zero = -1; out = iota 60")
    @jtg.api.annotations.GPU
    public static void divisor(int kind, int zero, @GPUGlobal long[] out) {
        int i = (GPU.get_global_id(2) * 4 + GPU.get_global_id(1)) * 3 + GPU.get_global_id(0);
        int divisor = i == 43 ? zero : 7;
        out[i] = switch (kind) {
            case 0 -> i / divisor;
            case 1 -> i % divisor;
            case 2 -> out[i] / divisor;
            case 3 -> out[i] % divisor;
            case 4 -> Math.floorMod(i, divisor);
            case 5 -> Integer.divideUnsigned(i, divisor);
            default -> (kind - 6) * (divisor / divisor);
        };
    }

    @Launch(global = 9, faults = true, args = "kind = 0; big = 1; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 1; big = 1; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 2; big = 1; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 3; big = 1; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 4; big = 2147483644; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 5; big = 536870912; out = iota 9")
    @Launch(global = 9, faults = true, args = "kind = 6; big = 536870912; out = iota 9")
    @Launch(global = 9, args = "kind = 4; big = 2147483643; out = iota 9")
    @Launch(global = 9, args = "kind = 5; big = -536870912; out = iota 9")
    @jtg.api.annotations.GPU
    public static void thrown(int kind, int big, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        if (i == 4) {
            assert kind != 0 : "kind is zero";
            switch (kind) {
                case 1 -> throw new IllegalArgumentException("kind is " + kind);
                case 2 -> GPU.trap();
                case 3 -> GPU.unreachable();
                case 4 -> out[i] = Math.addExact(big, i);
                case 5 -> out[i] = Math.multiplyExact(big, i);
                default -> out[i] = Math.toIntExact((long) big * i);
            }
        }
        out[i]++;
    }

    @Launch(global = 9, faults = true, args = "missing = 2; a = iota 9")
    @Launch(global = 9, args = "missing = 9; a = iota 9")
    @jtg.api.annotations.GPU
    public static void nullArray(int missing, @GPUGlobal int[] a) {
        int i = GPU.get_global_id(0);
        int[] chosen = i == missing ? null : a;
        chosen[i] = 7;
    }

    // A work-item with several faults reports the first in Java's order.
    @Launch(global = 1, faults = true, args = "a = iota 2; b = iota 3; at = 5; by = 0")
    @Launch(global = 1, faults = true, args = "a = iota 2; b = iota 3; at = 2; by = 0")
    @Launch(global = 1, faults = true, args = "a = iota 2; b = iota 3; at = 2; by = 1")
    @jtg.api.annotations.GPU
    public static void firstOfSeveral(@GPUGlobal int[] a, @GPUGlobal int[] b, int at, int by) {
        a[at] = b[at] / by;
    }

    @Launch(global = 5000, faults = true, args = "a = iota 3")
    @jtg.api.annotations.GPU
    public static void manyAtOnce(@GPUGlobal int[] a) {
        a[7 * GPU.get_global_id(0)]++;
    }
}
