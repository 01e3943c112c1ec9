package jtg.runtime;

/** An option or an environment variable is wrong. */
public final class GpuRuntimeCompileOptionsException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeCompileOptionsException(Details details) {
        super("OPTIONS", details);
    }
}
