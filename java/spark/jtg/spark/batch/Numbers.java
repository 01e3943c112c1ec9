package jtg.spark.batch;

import java.lang.reflect.Array;

/** Numbers or booleans, each of which may be null. The compiler decides each test of the array's class. */
public final class Numbers implements Column, Input, Output {
    /** An array of primitives. */
    public Object values;
    public boolean[] isNull = new boolean[0];

    public Numbers(Class<?> primitive) {
        values = Array.newInstance(primitive, 0);
    }

    @Override
    public void reserve(int rows) {
        if (isNull.length < rows) {
            values = Array.newInstance(values.getClass().getComponentType(), rows);
            isNull = new boolean[rows];
        }
    }

    @Override
    public boolean owns(Object array) {
        return array == values || array == isNull;
    }

    @Override
    public Object get(int row) {
        return isNull[row] ? null : Array.get(values, row);
    }

    @Override
    public void set(int row, Object value) {
        // Each is always written, so that a device need not upload either array.
        boolean isAbsent = value == null;
        isNull[row] = isAbsent;
        if (values instanceof double[] array) {
            array[row] = isAbsent ? 0 : (Double) value;
        } else if (values instanceof float[] array) {
            array[row] = isAbsent ? 0 : (Float) value;
        } else if (values instanceof long[] array) {
            array[row] = isAbsent ? 0 : (Long) value;
        } else if (values instanceof int[] array) {
            array[row] = isAbsent ? 0 : (Integer) value;
        } else if (values instanceof short[] array) {
            array[row] = isAbsent ? 0 : (Short) value;
        } else if (values instanceof byte[] array) {
            array[row] = isAbsent ? 0 : (Byte) value;
        } else {
            ((boolean[]) values)[row] = !isAbsent && (Boolean) value;
        }
    }
}
