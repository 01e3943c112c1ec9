package jtg.internal.engine;

import jtg.internal.bridge.Handle;
import jtg.internal.values.Element;

/** What buffers and images need of an engine that keeps them in native memory. The caller holds its lock. */
public interface DeviceMemory {
    Handle allocate(Element element, int length);

    Handle createImage(ImageInScope image, long[] sizes, long bytes);

    /** The address of host memory that buffers are copied through. It is valid until the next call. */
    long reserveStaging(long bytes);

    /** Whether the device can copy this host memory without staging it. */
    boolean isPinned(long address, long bytes);

    /** Copies between a Java array and one level of an image, or all its levels if {@code level} is -1. */
    void transferImage(Handle image, int level, Object array, boolean toImage);
}
