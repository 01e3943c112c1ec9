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
        /** It gave other values, or faulted. */
        FAILED,
        /** Its fixtures are wrong. */
        INVALID,
        /** The device cannot run it. */
        UNSUPPORTED,
    }

    /** Describes a value that differs from the expected value. Its place is a path such as {@code all[3].x}. */
    public record Difference(String place, String expected, String actual) {}

    /**
     * Reports the result of a test.
     *
     * @param device empty for the JVM, and for a reference
     * @param message why it did not pass
     * @param differences the first five; evidence has them only in its message
     */
    public record Result(Probe probe, Optional<GpuDevice> device, Outcome outcome, String message,
            List<Difference> differences, boolean fromEvidence) {
        public boolean passed() {
            return outcome == Outcome.PASSED;
        }
    }

    /** The name of an overloaded kernel needs its types: {@code scale(float,float[])}. */
    public static List<Probe> plan(Class<?> owner, String method) {
        return plan(KernelMethod.named(owner, method));
    }

    /** The kernel is a launcher's {@code KERNEL_DESCRIPTOR} or {@code descriptor()}. */
    public static List<Probe> plan(GpuKernelDescriptor kernel) {
        return MethodTests.plan(kernel);
    }

    public static Readiness fixtureReadiness(Probe probe) {
        return new Readiness(MethodTests.problemWith(probe));
    }

    /** One for each parameter, with new arrays. It throws unless the fixture is ready. */
    public static List<ValueBinding> fixtureValueBindings(Probe probe) {
        return MethodTests.bindingsOf(probe);
    }

    /** It throws unless the fixture is ready. */
    public static Invocation fixtureInvocationMaterialization(Probe probe) {
        return MethodTests.invocationOf(probe);
    }

    /** The reference is called once, and leaves its outputs in the arguments' arrays. It needs no scope. */
    public static Result compareWithReference(Probe probe, Consumer<Invocation> reference) {
        return MethodTests.compare(probe, reference);
    }

    /** Runs the test in the current scope, which may be the JVM's. */
    public static Result executeGpuProbe(Probe probe) {
        return executeGpuProbe(probe, GpuRuntimeMethodTestEvidence.NONE);
    }

    /** On a device, evidence of a pass or a failure replaces the run, and a run leaves evidence. */
    public static Result executeGpuProbe(Probe probe, GpuRuntimeMethodTestEvidence evidence) {
        return MethodTests.execute(probe, evidence);
    }

    /** Runs the selection probes on each device that the options allow, where there is no evidence yet. */
    public static List<Result> warmSelectionProbeEvidence(
            GpuKernelDescriptor kernel, GpuRuntimeCompileOptions options, GpuRuntimeMethodTestEvidence evidence) {
        return MethodTests.warm(kernel, options, evidence);
    }

    /** Warms the evidence, and ranks the devices by it. It leaves none open. */
    public static GpuRuntimeSelection warmAndSelect(
            GpuKernelDescriptor kernel, GpuRuntimeCompileOptions options, GpuRuntimeMethodTestEvidence evidence) {
        warmSelectionProbeEvidence(kernel, options, evidence);
        return Selections.explain(options.withMethodTestProbeEvidenceRanking(evidence), MethodTests.methodOf(kernel));
    }

    public static GpuRuntimeSelection warmAndSelectOpenCl(
            GpuKernelDescriptor kernel, GpuRuntimeMethodTestEvidence evidence) {
        return warmAndSelect(kernel, GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL), evidence);
    }
}
