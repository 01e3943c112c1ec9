package jtg.runtime;

/** Tells what a policy would choose. No device is opened until {@link #install} is called. */
public record GpuRuntimeSelectionResult(GpuRuntimeBackendPolicy policy, GpuRuntimeSelection explanation) {
    public boolean matched() {
        return explanation.matched();
    }

    public String explanationSummary() {
        return explanation.summary();
    }

    /** Empty if a device matched. */
    public String failureSummary() {
        return matched() ? "" : explanation.summary();
    }

    /** Opens a scope on the device, or throws the reasons that there is none. */
    public GpuRuntimeScope install() {
        return GpuRuntime.use(policy);
    }
}
