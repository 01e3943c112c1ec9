package jtg.api.images;

import java.lang.reflect.Array;
import jtg.lib.ImageData;

/**
 * Refers to an image that an {@link ImageFactory} has made. The methods of this class are for the host, not for
 * kernels. An array of an image's data holds the channels texel by texel, and the first coordinate varies fastest.
 */
public abstract class Image implements AutoCloseable {
    private final ImageData data;
    private final boolean owned;
    private volatile boolean closed;

    Image(ImageData data, boolean owned) {
        this.data = data;
        this.owned = owned;
    }

    /** For jtg itself. It throws if the image is closed. */
    public final ImageData data() {
        if (closed()) {
            throw data.refusal("image-closed", "the image is closed");
        }
        return data;
    }

    public final ImageFormat format() {
        return data.format;
    }

    /** Replaces all of its texels, at every mip level. */
    public final void write(Object array) {
        data().transfer(array, null, true);
    }

    public final void write(int level, Object array) {
        data().transfer(array, level, true);
    }

    /** Waits for the queue, fills the array, and returns it. */
    public final <A> A read(A array) {
        data().transfer(array, null, false);
        return array;
    }

    public final <A> A read(int level, A array) {
        data().transfer(array, level, false);
        return array;
    }

    /** The same with a new array, as in {@code toArray(float[].class)}. */
    public final <A> A toArray(Class<A> type) {
        return read(type.cast(Array.newInstance(type.getComponentType(), data.length(null))));
    }

    public final <A> A toArray(Class<A> type, int level) {
        return read(level, type.cast(Array.newInstance(type.getComponentType(), data.length(level))));
    }

    /** The number by which {@code borrowed} and {@code owned} find the image. */
    public final long handle() {
        return data.handle;
    }

    /** Whether closing this handle frees the image. */
    public final boolean owned() {
        return owned;
    }

    public final boolean closed() {
        return closed || data.isClosed();
    }

    public final boolean isValid() {
        return !closed();
    }

    @Override
    public final void close() {
        closed = true;
        if (owned) {
            data.close();
        }
    }

    @Override
    public final String toString() {
        return data.toString();
    }
}
