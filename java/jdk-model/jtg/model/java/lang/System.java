package jtg.model.java.lang;

/** {@code arraycopy}. The importer knows each array's type, so only one of its branches is compiled. */
public final class System {
    private System() {}

    public static void arraycopy(Object source, int sourceStart, Object target, int targetStart, int length) {
        if (source instanceof boolean[] from && target instanceof boolean[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof byte[] from && target instanceof byte[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof short[] from && target instanceof short[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof char[] from && target instanceof char[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof int[] from && target instanceof int[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof long[] from && target instanceof long[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof float[] from && target instanceof float[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof double[] from && target instanceof double[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else if (source instanceof Object[] from && target instanceof Object[] to) {
            copy(from, sourceStart, to, targetStart, length);
        } else {
            throw new ArrayStoreException("arraycopy needs two arrays of one type");
        }
    }

    private static void copy(boolean[] from, int fromStart, boolean[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(byte[] from, int fromStart, byte[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(short[] from, int fromStart, short[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(char[] from, int fromStart, char[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(int[] from, int fromStart, int[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(long[] from, int fromStart, long[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(float[] from, int fromStart, float[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(double[] from, int fromStart, double[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    private static void copy(Object[] from, int fromStart, Object[] to, int toStart, int length) {
        checkRanges(from.length, fromStart, to.length, toStart, length);
        for (int step = 0; step < length; step++) {
            int i = offset(step, fromStart, toStart, length);
            to[toStart + i] = from[fromStart + i];
        }
    }

    /** Goes backwards where going forwards could overwrite elements before they are read. */
    private static int offset(int step, int fromStart, int toStart, int length) {
        return fromStart < toStart ? length - 1 - step : step;
    }

    private static void checkRanges(int fromLength, int fromStart, int toLength, int toStart, int length) {
        if ((fromStart | toStart | length) < 0 | length > fromLength - fromStart | length > toLength - toStart) {
            throw new ArrayIndexOutOfBoundsException("arraycopy reaches outside an array");
        }
    }
}
