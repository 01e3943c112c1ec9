package random;

import java.util.HashMap;
import java.util.Map;
import jtg.api.GPU;

/** What a kernel calls in a rehearsal. Whoever runs kernels on the JVM holds the lock of this class. */
public final class Watch {
    /** Lavapipe ends a thread's loops after 65,535 iterations, and a thread may run 32 work-items. */
    private static final int MOST_ITERATIONS = 600;

    /** For each array parameter, the length that its indices need. */
    static final Map<String, Integer> needed = new HashMap<>();
    private static final Map<Long, Integer> iterations = new HashMap<>();
    static boolean subnormal;
    static boolean endless;

    private Watch() {}

    static void reset() {
        needed.clear();
        iterations.clear();
        subnormal = false;
        endless = false;
    }

    public static float value(float x) {
        // A result that rounds up to the least normal number may be flushed too.
        subnormal |= x != 0 && Math.abs(x) <= Float.MIN_NORMAL;
        return x;
    }

    public static double value(double x) {
        subnormal |= x != 0 && Math.abs(x) <= Double.MIN_NORMAL;
        return x;
    }

    public static int index(String array, int index) {
        needed.merge(array, Math.max(index, index + 1), Math::max);
        return index;
    }

    public static void iteration() {
        long item = (long) GPU.get_global_id(0) << 32 | GPU.get_global_id(1) << 8 | GPU.get_global_id(2);
        endless |= iterations.merge(item, 1, Integer::sum) > MOST_ITERATIONS;
        if (endless) {
            throw new IllegalStateException("too many iterations");
        }
    }
}
