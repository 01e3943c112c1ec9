package jtg.runtime;

/** Describes a kernel's parameter. Its type is spelled as in Java, such as {@code float[]}. */
public record GpuKernelParameterDescriptor(String name, String javaType, GpuKernelParameterAccess access) {}
