/**
 * Provides streams and array operations that run on a GPU, and the entry points for explicit kernels. Start with
 * {@link jtg.api.GpuStream} and {@link jtg.api.GpuArrays}. {@link jtg.api.JavaToGpu} chooses a device, and
 * {@link jtg.api.GPU} has the functions that a kernel calls on its device.
 */
package jtg.api;
