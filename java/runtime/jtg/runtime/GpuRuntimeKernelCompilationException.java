package jtg.runtime;

/** The driver refused the kernel's module. */
public final class GpuRuntimeKernelCompilationException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeKernelCompilationException(Details details) {
        super("COMPILE", details);
    }
}
