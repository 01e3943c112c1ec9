package jtg.runtime;

/** Signals that a service or a plug-in was refused, or failed. */
public final class GpuRuntimeExtensionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeExtensionException(Details details) {
        super("EXTENSION", details);
    }
}
