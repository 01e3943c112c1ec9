package jtg.runtime;

/** A kernel's parameter, with a type such as {@code float[]}. */
public record GpuKernelParameterDescriptor(String name, String javaType, GpuKernelParameterAccess access) {}
