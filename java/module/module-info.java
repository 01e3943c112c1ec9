/** Runs Java methods as GPU kernels, with the JVM's exact answer. */
module jtg {
    requires java.compiler;
    requires static jdk.compiler;

    exports jtg.api;
    exports jtg.api.annotations;
    exports jtg.api.images;
    exports jtg.api.observability;
    exports jtg.api.pointers;
    exports jtg.api.pointers.constant;
    exports jtg.api.pointers.global;
    exports jtg.api.pointers.local;
    exports jtg.api.types.bytes;
    exports jtg.api.types.doubles;
    exports jtg.api.types.floats;
    exports jtg.api.types.integers;
    exports jtg.api.types.longs;
    exports jtg.api.types.shorts;
    exports jtg.runtime;
    // Rewritten kernels and generated launchers call into it.
    exports jtg.internal;

    uses jtg.runtime.GpuRuntimeDevicePolicy;
    uses jtg.runtime.GpuRuntimeLifecycleService;
    uses jtg.runtime.GpuRuntimeLogService;

    provides javax.annotation.processing.Processor with jtg.javac.KernelProcessor;
}
