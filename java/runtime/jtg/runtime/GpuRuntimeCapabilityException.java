package jtg.runtime;

/** The device cannot run this kernel or this launch. */
public final class GpuRuntimeCapabilityException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeCapabilityException(Details details) {
        super("CAPABILITY", details);
    }
}
