package jtg.model.java.util;

import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Filling and copying. */
public final class Arrays {
    private Arrays() {}

    public static void fill(boolean[] array, boolean value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(boolean[] array, int start, int end, boolean value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static boolean[] copyOf(boolean[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static boolean[] copyOfRange(boolean[] array, int start, int end) {
        boolean[] copy = new boolean[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(byte[] array, byte value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(byte[] array, int start, int end, byte value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static byte[] copyOf(byte[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static byte[] copyOfRange(byte[] array, int start, int end) {
        byte[] copy = new byte[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(short[] array, short value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(short[] array, int start, int end, short value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static short[] copyOf(short[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static short[] copyOfRange(short[] array, int start, int end) {
        short[] copy = new short[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(char[] array, char value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(char[] array, int start, int end, char value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static char[] copyOf(char[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static char[] copyOfRange(char[] array, int start, int end) {
        char[] copy = new char[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(int[] array, int value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(int[] array, int start, int end, int value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static int[] copyOf(int[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static int[] copyOfRange(int[] array, int start, int end) {
        int[] copy = new int[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(long[] array, long value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(long[] array, int start, int end, long value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static long[] copyOf(long[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static long[] copyOfRange(long[] array, int start, int end) {
        long[] copy = new long[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(float[] array, float value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(float[] array, int start, int end, float value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static float[] copyOf(float[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static float[] copyOfRange(float[] array, int start, int end) {
        float[] copy = new float[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(double[] array, double value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(double[] array, int start, int end, double value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static double[] copyOf(double[] array, int length) {
        return copyOfRange(array, 0, length);
    }

    public static double[] copyOfRange(double[] array, int start, int end) {
        double[] copy = new double[end - start];
        System.arraycopy(array, start, copy, 0, Math.min(end, array.length) - start);
        return copy;
    }

    public static void fill(Object[] array, Object value) {
        for (int i = 0; i < array.length; i++) {
            array[i] = value;
        }
    }

    public static void fill(Object[] array, int start, int end, Object value) {
        checkRange(start, end, array.length);
        for (int i = start; i < end; i++) {
            array[i] = value;
        }
    }

    public static void setAll(int[] array, IntUnaryOperator generator) {
        for (int i = 0; i < array.length; i++) {
            array[i] = generator.applyAsInt(i);
        }
    }

    public static void setAll(long[] array, IntToLongFunction generator) {
        for (int i = 0; i < array.length; i++) {
            array[i] = generator.applyAsLong(i);
        }
    }

    public static void setAll(double[] array, IntToDoubleFunction generator) {
        for (int i = 0; i < array.length; i++) {
            array[i] = generator.applyAsDouble(i);
        }
    }

    private static void checkRange(int start, int end, int length) {
        if (start < 0 | start > end | end > length) {
            throw new ArrayIndexOutOfBoundsException("the range is not inside the array");
        }
    }
}
