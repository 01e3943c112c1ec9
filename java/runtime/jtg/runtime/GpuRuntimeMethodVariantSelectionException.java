package jtg.runtime;

/** Signals that no variant of a fallback group suits the device, or that the variants do not agree with each other. */
public final class GpuRuntimeMethodVariantSelectionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeMethodVariantSelectionException(Details details) {
        super("VARIANT", details);
    }
}
