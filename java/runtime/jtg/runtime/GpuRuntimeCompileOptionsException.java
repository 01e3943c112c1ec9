package jtg.runtime;

/** Signals that an option or an environment variable has a wrong value. */
public final class GpuRuntimeCompileOptionsException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeCompileOptionsException(Details details) {
        super("OPTIONS", details);
    }
}
