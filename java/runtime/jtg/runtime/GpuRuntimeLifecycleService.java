package jtg.runtime;

/**
 * Receives both a receipt and an event for each stage. An implementation overrides the method for the form that it
 * wants.
 */
public non-sealed interface GpuRuntimeLifecycleService extends GpuRuntimeService {
    /** Receives the receipt of a stage that has ended. The default implementation does nothing. */
    default void onReceipt(GpuRuntimeReceipt receipt) {}

    /** Receives the same receipt as an event, after {@link #onReceipt}. The default implementation does nothing. */
    default void onRuntimeLifecycleEvent(GpuRuntimeLifecycleEvent event) {}
}
