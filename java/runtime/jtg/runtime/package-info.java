/**
 * Provides device buffers, launch sizes, the choice of a device, the runtime's exceptions and the interfaces of its
 * services. {@link jtg.runtime.GpuBuffer} keeps data on a device between calls, and
 * {@link jtg.runtime.GpuRuntimeException} is the base class of the runtime's failures.
 */
package jtg.runtime;
