package jtg.runtime;

/**
 * Where a launch's time went, by the host's clock. The receipts have the runtime's own stages.
 *
 * @param bindNanos checking the arguments, and copying to the arrays that stay on the device
 * @param runNanos the other copies, and the kernel
 * @param readbackNanos copying from the arrays that stay on the device
 */
public record GpuInvocationTimings(long bindNanos, long runNanos, long readbackNanos) {
    public long totalNanos() {
        return bindNanos + runNanos + readbackNanos;
    }
}
