package jtg.runtime;

/** Summarizes how a device was chosen. {@link GpuRuntimeSelection} has the details. */
public sealed interface GpuRuntimeBackendDeviceSelection permits GpuRuntimeSelection {
    /** Whether any device passed. */
    boolean matched();

    /** Opens a scope on the device that wins, or throws the reasons that there is none. */
    GpuRuntimeScope installSelectedBackend();

    /** One line: the device that wins, or why each was rejected. */
    String summary();

    /** A table of the candidates, and the whole account. */
    String toMarkdown();
}
