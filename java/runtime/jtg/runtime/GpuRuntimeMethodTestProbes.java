package jtg.runtime;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import jtg.api.GpuBackendTarget;
import jtg.internal.engine.device.Selections;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.MethodTests;

/**
 * Runs a kernel's {@code @GPUTest}s, whose fixtures are resources of the kernel's class.
 *
 * <pre>{@code
 * for (Probe probe : GpuRuntimeMethodTestProbes.plan(Saxpy.class, "saxpy")) {
 *     Result result = GpuRuntimeMethodTestProbes.executeGpuProbe(probe);
 *     assertTrue(result.message(), result.passed());
 * }
 * }</pre>
 */
public final class GpuRuntimeMethodTestProbes {
    private GpuRuntimeMethodTestProbes() {}

    /** Describes one {@code @GPUTest}, as the kernel's bundle holds it. */
    public record Probe(GpuKernelDescriptor kernel, String id, String tolerance, List<String> inputs,
            List<String> expectedOutputs, List<String> tags, boolean selectionProbe) {}

    /**
     * Tells whether a test's fixtures can be used. The problem names the file, the key and the cause, and is empty if
     * there is none.
     */
    public record Readiness(String problem) {
        public boolean ready() {
            return problem.isEmpty();
        }
    }

    /** Holds a parameter's argument, and the array that the test expects there afterwards. */
    public record ValueBinding(String parameter, Object value, Optional<Object> expected) {}

    /** Holds the values that a launcher's {@code invokeWithConfig} takes to run a test. */
    public record Invocation(GpuExecutionConfig config, Object[] arguments) {}

    /** Tells how a test ended. The constants are in the order of {@code jtg::TestResult::Outcome} in the C++ API. */
    public enum Outcome {
        PASSED,
        /** The kernel produced other values than expected, or faulted. */
        FAILED,
        /** The test's fixtures cannot be used. */
        INVALID,
        /** The device cannot run the test. */
        UNSUPPORTED,
    }

    /** Describes a value that differs from the expected value. Its place is a path such as {@code all[3].x}. */
    public record Difference(String place, String expected, String actual) {}

    /**
     * Reports the result of a test.
     *
     * @param device the device that ran the test, which is empty for the JVM and for a reference implementation
     * @param message the reason why the test did not pass
     * @param differences the first five values that differ. A result from evidence has them only in its message.
     */
    public record Result(Probe probe, Optional<GpuDevice> device, Outcome outcome, String message,
            List<Difference> differences, boolean fromEvidence) {
        public boolean passed() {
            return outcome == Outcome.PASSED;
        }
    }

    /**
     * Returns the tests of the named kernel. The name of an overloaded kernel must include its parameter types, as in
     * {@code scale(float,float[])}.
     */
    public static List<Probe> plan(Class<?> owner, String method) {
        return plan(KernelMethod.named(owner, method));
    }

    /** Returns the tests of a kernel. Pass a launcher's {@code KERNEL_DESCRIPTOR} or {@code descriptor()}. */
    public static List<Probe> plan(GpuKernelDescriptor kernel) {
        return MethodTests.plan(kernel);
    }

    /** Reads a test's fixtures and tells whether they can be used, without running the kernel. */
    public static Readiness fixtureReadiness(Probe probe) {
        return new Readiness(MethodTests.problemWith(probe));
    }

    /**
     * Returns a binding for each of the kernel's parameters. Each call creates new arrays.
     *
     * @throws GpuRuntimeCompileOptionsException if the fixtures cannot be used
     */
    public static List<ValueBinding> fixtureValueBindings(Probe probe) {
        return MethodTests.bindingsOf(probe);
    }

    /**
     * Returns the grid and the arguments with which a launcher can run the test.
     *
     * @throws GpuRuntimeCompileOptionsException if the fixtures cannot be used
     */
    public static Invocation fixtureInvocationMaterialization(Probe probe) {
        return MethodTests.invocationOf(probe);
    }

    /**
     * Checks a reference implementation against the test's expected values. The reference is called once, and must
     * leave its outputs in the argument arrays. This method needs no scope.
     */
    public static Result compareWithReference(Probe probe, Consumer<Invocation> reference) {
        return MethodTests.compare(probe, reference);
    }

    /** Runs the test in the current scope, which may be a JVM scope. */
    public static Result executeGpuProbe(Probe probe) {
        return executeGpuProbe(probe, GpuRuntimeMethodTestEvidence.NONE);
    }

    /**
     * Runs the test in the current scope, and stores the result in the evidence. If the evidence already has a pass or
     * a failure for the device, that result is returned instead. A JVM scope ignores the evidence.
     */
    public static Result executeGpuProbe(Probe probe, GpuRuntimeMethodTestEvidence evidence) {
        return MethodTests.execute(probe, evidence);
    }

    /**
     * Runs the kernel's selection probes on each device that the options allow, and stores the results in the evidence.
     * A probe that already has a result for a device does not run again.
     */
    public static List<Result> warmSelectionProbeEvidence(
            GpuKernelDescriptor kernel, GpuRuntimeCompileOptions options, GpuRuntimeMethodTestEvidence evidence) {
        return MethodTests.warm(kernel, options, evidence);
    }

    /**
     * Calls {@link #warmSelectionProbeEvidence}, and then ranks the devices by the evidence. No device is left open.
     */
    public static GpuRuntimeSelection warmAndSelect(
            GpuKernelDescriptor kernel, GpuRuntimeCompileOptions options, GpuRuntimeMethodTestEvidence evidence) {
        warmSelectionProbeEvidence(kernel, options, evidence);
        return Selections.explain(options.withMethodTestProbeEvidenceRanking(evidence), MethodTests.methodOf(kernel));
    }

    /** Calls {@link #warmAndSelect} for the OpenCL devices. */
    public static GpuRuntimeSelection warmAndSelectOpenCl(
            GpuKernelDescriptor kernel, GpuRuntimeMethodTestEvidence evidence) {
        return warmAndSelect(kernel, GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL), evidence);
    }
}
