package jtg.runtime;

/** No variant of a fallback group suits the device, or they do not agree. */
public final class GpuRuntimeMethodVariantSelectionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeMethodVariantSelectionException(Details details) {
        super("VARIANT", details);
    }
}
