package jtg.runtime;

/** Signals that no device meets the requirements. */
public final class GpuRuntimeDeviceSelectionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeDeviceSelectionException(Details details) {
        super("DEVICE", details);
    }
}
