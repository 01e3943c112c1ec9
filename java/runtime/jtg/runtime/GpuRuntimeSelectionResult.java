package jtg.runtime;

/** Tells what a policy would choose. No device is opened until {@link #install} is called. */
public record GpuRuntimeSelectionResult(GpuRuntimeBackendPolicy policy, GpuRuntimeSelection explanation) {
    /** Returns whether any device meets the policy's requirements. */
    public boolean matched() {
        return explanation.matched();
    }

    /** Returns one line that names the chosen device, or says why each device was rejected. */
    public String explanationSummary() {
        return explanation.summary();
    }

    /** Returns why each device was rejected, or an empty string if a device matched. */
    public String failureSummary() {
        return matched() ? "" : explanation.summary();
    }

    /** Opens a scope with the policy. If no device matches, this method throws an exception that lists the reasons. */
    public GpuRuntimeScope install() {
        return GpuRuntime.use(policy);
    }
}
