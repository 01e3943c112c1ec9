package jtg.runtime;

/**
 * Signals that the arguments or the sizes of a call are wrong, or that the call uses something that has been closed.
 */
public final class GpuRuntimeInvocationException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeInvocationException(Details details) {
        super("INVOKE", details);
    }
}
