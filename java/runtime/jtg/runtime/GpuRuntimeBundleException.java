package jtg.runtime;

/**
 * Signals that there is no usable compiled code: a kernel's bundle is missing, damaged, out of date or too new, or the
 * compiler refused the code.
 */
public final class GpuRuntimeBundleException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    public GpuRuntimeBundleException(Details details) {
        super("BUNDLE", details);
    }
}
