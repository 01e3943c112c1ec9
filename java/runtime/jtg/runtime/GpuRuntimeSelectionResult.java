package jtg.runtime;

/** What a policy would choose. Nothing is open until {@link #install}. */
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
