package jtg.runtime;

/** A kernel's bundle is missing, damaged or too new. */
public final class GpuRuntimeBundleException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeBundleException(Details details) {
        super("BUNDLE", details);
    }
}
