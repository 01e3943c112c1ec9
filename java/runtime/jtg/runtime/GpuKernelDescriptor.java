package jtg.runtime;

import java.util.List;

/** Describes a kernel as its author declared it. */
public interface GpuKernelDescriptor {
    /** Its name in its bundle: {@code pkg.Class.method}. */
    String kernelName();

    /** The bundle's place on the class path. */
    String kernelResource();

    /** The kernel as OpenCL C. It is empty if the bundle has none, or cannot be read on this machine. */
    String kernelSource();

    List<GpuKernelParameterDescriptor> parameterDescriptors();
}
