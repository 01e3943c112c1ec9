package jtg.model.java.util;

import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import jtg.lib.Ordering;

/** Filling, copying, sorting and searching. */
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
        boolean[] copy = new boolean[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static boolean[] copyOfRange(boolean[] array, int start, int end) {
        boolean[] copy = new boolean[lengthOf(start, end)];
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
        byte[] copy = new byte[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static byte[] copyOfRange(byte[] array, int start, int end) {
        byte[] copy = new byte[lengthOf(start, end)];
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
        short[] copy = new short[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static short[] copyOfRange(short[] array, int start, int end) {
        short[] copy = new short[lengthOf(start, end)];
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
        char[] copy = new char[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static char[] copyOfRange(char[] array, int start, int end) {
        char[] copy = new char[lengthOf(start, end)];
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
        int[] copy = new int[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static int[] copyOfRange(int[] array, int start, int end) {
        int[] copy = new int[lengthOf(start, end)];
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
        long[] copy = new long[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static long[] copyOfRange(long[] array, int start, int end) {
        long[] copy = new long[lengthOf(start, end)];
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
        float[] copy = new float[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static float[] copyOfRange(float[] array, int start, int end) {
        float[] copy = new float[lengthOf(start, end)];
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
        double[] copy = new double[length];
        System.arraycopy(array, 0, copy, 0, Math.min(length, array.length));
        return copy;
    }

    public static double[] copyOfRange(double[] array, int start, int end) {
        double[] copy = new double[lengthOf(start, end)];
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

    public static void sort(byte[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(byte[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Byte>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Byte::compare);
    }

    public static int binarySearch(byte[] array, byte key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(byte[] array, int start, int end, byte key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Byte.compare(array[i], key));
    }

    public static void sort(short[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(short[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Short>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Short::compare);
    }

    public static int binarySearch(short[] array, short key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(short[] array, int start, int end, short key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Short.compare(array[i], key));
    }

    public static void sort(char[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(char[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Character>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Character::compare);
    }

    public static int binarySearch(char[] array, char key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(char[] array, int start, int end, char key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Character.compare(array[i], key));
    }

    public static void sort(int[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(int[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Integer>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Integer::compare);
    }

    public static int binarySearch(int[] array, int key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(int[] array, int start, int end, int key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Integer.compare(array[i], key));
    }

    public static void sort(long[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(long[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Long>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Long::compare);
    }

    public static int binarySearch(long[] array, long key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(long[] array, int start, int end, long key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Long.compare(array[i], key));
    }

    public static void sort(float[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(float[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Float>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Float::compare);
    }

    public static int binarySearch(float[] array, float key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(float[] array, int start, int end, float key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Float.compare(array[i], key));
    }

    public static void sort(double[] array) {
        sort(array, 0, array.length);
    }

    public static void sort(double[] array, int start, int end) {
        checkRange(start, end, array.length);
        Ordering.<Double>sort(start, end, i -> array[i], (i, value) -> array[i] = value, Double::compare);
    }

    public static int binarySearch(double[] array, double key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(double[] array, int start, int end, double key) {
        checkRange(start, end, array.length);
        return Ordering.search(start, end, i -> Double.compare(array[i], key));
    }

    private static int lengthOf(int start, int end) {
        if (start > end) {
            throw new IllegalArgumentException();
        }
        return end - start;
    }

    private static void checkRange(int start, int end, int length) {
        if (start > end) {
            throw new IllegalArgumentException("the range starts after its end");
        }
        if (start < 0 | end > length) {
            throw new ArrayIndexOutOfBoundsException("the range is not inside the array");
        }
    }
}
