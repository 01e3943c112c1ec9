package jtg.internal.values;

import jtg.runtime.GpuBuffer;

/** A buffer that a scope made. A kernel cannot take any other implementation of {@link GpuBuffer} as an array. */
public interface ManagedBuffer<A> extends GpuBuffer<A> {}
