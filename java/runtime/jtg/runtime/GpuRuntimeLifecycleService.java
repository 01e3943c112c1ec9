package jtg.runtime;

/**
 * Receives both a receipt and an event for each stage. An implementation overrides the method for the form that it
 * wants.
 */
public non-sealed interface GpuRuntimeLifecycleService extends GpuRuntimeService {
    default void onReceipt(GpuRuntimeReceipt receipt) {}

    default void onRuntimeLifecycleEvent(GpuRuntimeLifecycleEvent event) {}
}
