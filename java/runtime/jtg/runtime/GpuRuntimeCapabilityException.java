package jtg.runtime;

/** Signals that the device cannot run a kernel or a launch. */
public final class GpuRuntimeCapabilityException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeCapabilityException(Details details) {
        super("CAPABILITY", details);
    }
}
