package jtg.api;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** What the atomics of {@link GPU} are made of on the JVM. Floats are compared by their bits. */
final class JvmAtomics {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private JvmAtomics() {}

    static int add(int[] array, int index, int value) {
        return (int) INTS.getAndAdd(array, index, value);
    }

    static long add(long[] array, int index, long value) {
        return (long) LONGS.getAndAdd(array, index, value);
    }

    static float add(float[] array, int index, float value) {
        return (float) FLOATS.getAndAdd(array, index, value);
    }

    static double add(double[] array, int index, double value) {
        return (double) DOUBLES.getAndAdd(array, index, value);
    }

    static boolean swap(int[] array, int index, int old, int value) {
        return INTS.compareAndSet(array, index, old, value);
    }

    static boolean swap(long[] array, int index, long old, long value) {
        return LONGS.compareAndSet(array, index, old, value);
    }

    static boolean swap(float[] array, int index, float old, float value) {
        return FLOATS.compareAndSet(array, index, old, value);
    }

    static boolean swap(double[] array, int index, double old, double value) {
        return DOUBLES.compareAndSet(array, index, old, value);
    }
}
