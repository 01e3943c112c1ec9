package jtg.internal.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import jtg.internal.Errors;
import jtg.internal.Services;
import jtg.internal.bridge.Native;
import jtg.internal.engine.device.DeviceEngine;
import jtg.internal.engine.device.Selections;
import jtg.internal.kernel.Compiled;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuKernelDescriptor;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeInvocationException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeMethodTestEvidence;
import jtg.runtime.GpuRuntimeMethodTestProbes.Difference;
import jtg.runtime.GpuRuntimeMethodTestProbes.Invocation;
import jtg.runtime.GpuRuntimeMethodTestProbes.Outcome;
import jtg.runtime.GpuRuntimeMethodTestProbes.Probe;
import jtg.runtime.GpuRuntimeMethodTestProbes.Result;
import jtg.runtime.GpuRuntimeMethodTestProbes.ValueBinding;
import jtg.runtime.GpuRuntimeSelection;
import jtg.runtime.GpuRuntimeStage;

/** Asks the runtime to read, run and judge method tests. java/native/MethodTests.cpp is the other side. */
public final class MethodTests {
    private MethodTests() {}

    private interface Question {
        byte[] ask(long bundle, byte[] request, Services services);
    }

    /** The fixture is null where there is a problem. */
    private record Loaded(String problem, Fixture fixture) {}

    public static KernelMethod methodOf(GpuKernelDescriptor kernel) {
        if (kernel instanceof KernelMethod method) {
            return method;
        }
        throw new IllegalArgumentException("expected the descriptor of a launcher, but was given " + kernel);
    }

    public static List<Probe> plan(GpuKernelDescriptor kernel) {
        byte[] tests = Compiled.use(
                methodOf(kernel), (bundle, group) -> Native.tests(bundle, Message.utf8(kernel.kernelName())));
        return new Message.Reader(tests)
                .list(in -> new Probe(kernel, in.text(), in.text(), in.texts(), in.texts(), in.texts(), in.flag()));
    }

    private static Message.Reader ask(
            Probe probe, GpuRuntimeMethodTestEvidence evidence, Consumer<Message.Writer> rest, Question question) {
        Services.refuseCallback();
        KernelMethod kernel = methodOf(probe.kernel());
        Services services = new Services();
        Message.Writer out = new Message.Writer().text(kernel.kernelName()).text(probe.id());
        Selections.writeEvidence(out, services, kernel, evidence);
        rest.accept(out);
        return new Message.Reader(
                Compiled.use(kernel, (bundle, group) -> question.ask(bundle, out.toBytes(), services)));
    }

    private static Loaded load(Probe probe) {
        Message.Reader in = ask(probe, GpuRuntimeMethodTestEvidence.NONE, out -> {}, Native::fixture);
        String problem = in.text();
        return new Loaded(problem, problem.isEmpty() ? new Fixture(methodOf(probe.kernel()), in) : null);
    }

    private static Fixture require(Probe probe) {
        Loaded loaded = load(probe);
        if (loaded.fixture == null) {
            throw new GpuRuntimeCompileOptionsException(
                    Errors.details(GpuRuntimeStage.PREPARE, "fixture-invalid", loaded.problem, ""));
        }
        return loaded.fixture;
    }

    public static String problemWith(Probe probe) {
        return load(probe).problem;
    }

    public static List<ValueBinding> bindingsOf(Probe probe) {
        return List.copyOf(require(probe).bindings);
    }

    public static Invocation invocationOf(Probe probe) {
        return require(probe).invocation();
    }

    public static Result compare(Probe probe, Consumer<Invocation> reference) {
        return check(probe, fixture -> reference.accept(fixture.invocation()));
    }

    private static Result check(Probe probe, Consumer<Fixture> run) {
        Loaded loaded = load(probe);
        if (loaded.fixture == null) {
            return unfinished(probe, Outcome.INVALID, loaded.problem);
        }
        run.accept(loaded.fixture);
        return read(probe, Optional.empty(),
                ask(probe, GpuRuntimeMethodTestEvidence.NONE, loaded.fixture::writeValues, Native::checkOutputs));
    }

    public static Result execute(Probe probe, GpuRuntimeMethodTestEvidence evidence) {
        return Scope.inCurrent(new Object[0], scope ->
                scope.open() instanceof DeviceEngine device ? execute(device, probe, evidence) : executeOnJvm(probe));
    }

    private static Result executeOnJvm(Probe probe) {
        try {
            return check(probe, Fixture::runOnJvm);
        } catch (GpuRuntimeKernelExecutionException fault) {
            return unfinished(probe, Outcome.FAILED, fault.summary());
        } catch (GpuRuntimeInvocationException refusal) {
            return unfinished(probe, Outcome.INVALID, refusal.summary());
        }
    }

    private static Result execute(DeviceEngine engine, Probe probe, GpuRuntimeMethodTestEvidence evidence) {
        return engine.compute(() -> {
            engine.finish(); // A test waits, so it reports the thread's earlier fault.
            return read(probe, engine.device(), ask(probe, evidence, out -> {}, (bundle, request, services) ->
                    Native.runTest(engine.context.address(), bundle, request, services)));
        });
    }

    public static List<Result> warm(
            GpuKernelDescriptor descriptor, GpuRuntimeCompileOptions options, GpuRuntimeMethodTestEvidence evidence) {
        KernelMethod kernel = methodOf(descriptor);
        GpuRuntimeCompileOptions unranked =
                options.withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence.NONE);
        List<Result> results = new ArrayList<>();
        for (GpuRuntimeSelection.Candidate candidate : Selections.explain(unranked, kernel).candidates()) {
            if (!candidate.blocker().isEmpty()) {
                continue;
            }
            // In a fallback group, each variant has tests of its own.
            KernelMethod variant = KernelMethod.qualified(candidate.kernel(), kernel.owner.getClassLoader());
            List<Probe> probes = plan(variant).stream().filter(Probe::selectionProbe).toList();
            if (probes.isEmpty()) {
                continue;
            }
            DeviceEngine engine = new DeviceEngine(
                    unranked.withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceId(candidate.device().id())), kernel);
            try {
                probes.forEach(probe -> results.add(execute(engine, probe, evidence)));
            } finally {
                engine.close();
            }
        }
        return List.copyOf(results);
    }

    private static Result unfinished(Probe probe, Outcome outcome, String message) {
        return new Result(probe, Optional.empty(), outcome, message, List.of(), false);
    }

    private static Result read(Probe probe, Optional<GpuDevice> device, Message.Reader in) {
        return new Result(probe, device, in.choice(Outcome.class), in.text(),
                in.list(each -> new Difference(each.text(), each.text(), each.text())), in.flag());
    }
}
