package jtg.runtime;

/** The arguments or the sizes are wrong, or something has been closed. */
public final class GpuRuntimeInvocationException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeInvocationException(Details details) {
        super("INVOKE", details);
    }
}
