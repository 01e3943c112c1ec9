package jtg.runtime;

/** Summarizes how a device was chosen. {@link GpuRuntimeSelection} has the details. */
public sealed interface GpuRuntimeBackendDeviceSelection permits GpuRuntimeSelection {
    /** Returns whether any device meets the requirements. */
    boolean matched();

    /**
     * Opens a scope on the chosen device. If no device matches, this method throws an exception that lists the reasons,
     * unless the options allow a fallback to the JVM.
     */
    GpuRuntimeScope installSelectedBackend();

    /** Returns one line that names the chosen device, or says why each device was rejected. */
    String summary();

    /** Returns a Markdown table of the candidates, followed by the full explanation. */
    String toMarkdown();
}
