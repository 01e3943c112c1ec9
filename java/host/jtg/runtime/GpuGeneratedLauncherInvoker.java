package jtg.runtime;

import jtg.internal.KernelMethod;

/** Finds kernels by reflection. */
public final class GpuGeneratedLauncherInvoker {
    private GpuGeneratedLauncherInvoker() {}

    /** The name of an overloaded kernel needs its types: {@code scale(float,float[])}. */
    public static GpuGeneratedLauncher launcher(Class<?> owner, String method) {
        return new GpuGeneratedLauncher(KernelMethod.named(owner, method));
    }
}
