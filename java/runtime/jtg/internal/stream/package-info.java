/** Plans the kernels of streams and of {@code GpuArrays}. Their code is in {@link jtg.internal.device}. */
package jtg.internal.stream;
