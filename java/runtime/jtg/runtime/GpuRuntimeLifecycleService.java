package jtg.runtime;

/** Hears of each stage, both by its receipt and by an event. It overrides the form that it wants. */
public non-sealed interface GpuRuntimeLifecycleService extends GpuRuntimeService {
    default void onReceipt(GpuRuntimeReceipt receipt) {}

    default void onRuntimeLifecycleEvent(GpuRuntimeLifecycleEvent event) {}
}
