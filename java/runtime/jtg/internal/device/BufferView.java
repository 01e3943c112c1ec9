package jtg.internal.device;

import jtg.runtime.GpuBuffer;

/** What a kernel sees in place of a buffer. The compiler makes it, and gives it the elements. */
abstract class BufferView implements GpuBuffer<Object> {
    private final Object elements = null;

    @Override
    public Object array() {
        return elements;
    }

    @Override
    public int length() {
        return elements instanceof int[] array ? array.length
                : elements instanceof long[] array ? array.length
                : elements instanceof float[] array ? array.length
                : elements instanceof double[] array ? array.length
                : elements instanceof byte[] array ? array.length
                : elements instanceof short[] array ? array.length
                : elements instanceof char[] array ? array.length
                : ((boolean[]) elements).length;
    }
}
