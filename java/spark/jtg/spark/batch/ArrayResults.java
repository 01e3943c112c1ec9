package jtg.spark.batch;

import java.lang.reflect.Array;
import java.util.List;

/** An array of numbers for each row, or null. All rows have the same room, which grows when one needs more. */
public final class ArrayResults implements Column, Output {
    /** The length of a null. */
    public static final int NULL = -1;
    private static final int MOST_ELEMENTS = 1 << 26;

    public final Numbers elements;
    public int[] lengths = new int[0];
    /** The elements from one row's start to the next one's. */
    public int stride = 4;
    private int reserved;

    public ArrayResults(Class<?> primitive) {
        elements = new Numbers(primitive);
    }

    @Override
    public void reserve(int rows) {
        if (lengths.length < rows) {
            lengths = new int[rows];
        }
        reserved = Math.max(rows, 1);
        stride = Math.min(stride, MOST_ELEMENTS / reserved);
        elements.reserve(rows * stride);
    }

    /** After a run: tells whether a result was cut short. The next {@link #reserve} then makes room for it. */
    boolean grow(int rows) throws Unsuitable {
        int most = MOST_ELEMENTS / reserved;
        int longest = 0;
        for (int row = 0; row < rows; row++) {
            longest = Math.max(longest, lengths[row]);
        }
        if (longest <= stride) {
            return false;
        }
        if (longest > most) {
            throw new Unsuitable("a batch's results have room for " + most + " elements in each row, but one has "
                    + longest + "; use smaller batches");
        }
        stride = longest;
        return true;
    }

    @Override
    public boolean owns(Object array) {
        return array == lengths || elements.owns(array);
    }

    /** Takes an array or a {@code List}. */
    @Override
    public void set(int row, Object value) {
        int length = value == null ? NULL : value instanceof List<?> list ? list.size() : Array.getLength(value);
        setLength(row, length);
        for (int index = 0; index < length; index++) {
            setElement(row, index, value instanceof List<?> list ? list.get(index) : Array.get(value, index));
        }
    }

    public void setLength(int row, int length) {
        lengths[row] = length;
    }

    public void setElement(int row, int index, Object value) {
        if (index < stride) {
            elements.set(row * stride + index, value);
        }
    }
}
