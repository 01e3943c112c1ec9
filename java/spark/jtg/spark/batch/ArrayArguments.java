package jtg.spark.batch;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** An array of numbers for each row, or null. The function may change it, as it may a copy that Spark makes. */
public final class ArrayArguments implements Column, Input {
    public Object[] rows;
    private Set<Object> identities;

    public ArrayArguments(Class<?> primitive) {
        rows = (Object[]) Array.newInstance(primitive, 0, 0);
    }

    @Override
    public void reserve(int count) {
        rows = (Object[]) Array.newInstance(rows.getClass().getComponentType(), count);
        identities = null;
    }

    /** The nulls after the last row would cost a compilation. */
    void trimTo(int count) {
        rows = rows.length == count ? rows : Arrays.copyOf(rows, count);
    }

    @Override
    public boolean owns(Object array) {
        if (identities == null) {
            // An array equals only itself.
            identities = new HashSet<>(Arrays.asList(rows));
        }
        return array != null && array.getClass().isArray() && identities.contains(array);
    }

    @Override
    public Object get(int row) {
        return rows[row];
    }
}
