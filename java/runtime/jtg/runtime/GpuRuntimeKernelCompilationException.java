package jtg.runtime;

/** Signals that the driver refused a kernel's module. */
public final class GpuRuntimeKernelCompilationException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeKernelCompilationException(Details details) {
        super("COMPILE", details);
    }
}
