package jtg.runtime;

/** Signals that a driver or jtg's native library is missing, or does not start. */
public final class GpuRuntimeBackendUnavailableException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeBackendUnavailableException(Details details) {
        super("BACKEND", details);
    }
}
