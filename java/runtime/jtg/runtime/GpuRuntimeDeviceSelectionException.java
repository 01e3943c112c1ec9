package jtg.runtime;

/** No device matches. */
public final class GpuRuntimeDeviceSelectionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeDeviceSelectionException(Details details) {
        super("DEVICE", details);
    }
}
