package jtg.runtime;

import java.util.List;

/** Describes a kernel as its author declared it. */
public interface GpuKernelDescriptor {
    /** Returns the kernel's name in its bundle, such as {@code pkg.Class.method}. */
    String kernelName();

    /** Returns the name of the class path resource that holds the kernel's bundle. */
    String kernelResource();

    /**
     * Returns the kernel as OpenCL C. The result is empty if the bundle has no OpenCL C, or cannot be read on this
     * machine.
     */
    String kernelSource();

    List<GpuKernelParameterDescriptor> parameterDescriptors();
}
