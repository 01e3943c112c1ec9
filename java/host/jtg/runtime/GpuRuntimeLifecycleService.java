package jtg.runtime;

/** Gets the receipt of each stage. */
public non-sealed interface GpuRuntimeLifecycleService extends GpuRuntimeService {
    void onReceipt(GpuRuntimeReceipt receipt);
}
