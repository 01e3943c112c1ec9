package cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The streams' atomics, as a Java programmer would write them. */
public final class Atomics {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private Atomics() {}

    public static int add(int[] array, int index, int value) {
        return (int) INTS.getAndAdd(array, index, value);
    }

    public static float add(float[] array, int index, float value) {
        return (float) FLOATS.getAndAdd(array, index, value);
    }

    public static double add(double[] array, int index, double value) {
        return (double) DOUBLES.getAndAdd(array, index, value);
    }

    public static int inc(int[] array, int index) {
        return add(array, index, 1);
    }

    public static int max(int[] array, int index, int value) {
        int old = array[index];
        while (old < value && !INTS.weakCompareAndSet(array, index, old, value)) {
            old = (int) INTS.getVolatile(array, index);
        }
        return old;
    }
}
