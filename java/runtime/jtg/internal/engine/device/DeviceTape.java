package jtg.internal.engine.device;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.compiler.Compiler;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.DefaultGrid;
import jtg.internal.engine.Engine;
import jtg.internal.engine.Tape;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.GraphKernel;
import jtg.internal.graph.LiveFields;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Log;
import jtg.internal.support.Message;
import jtg.internal.values.Element;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRecording;

/** Prepares a native launch for each step, and then has the runtime record them. */
final class DeviceTape extends Tape {
    private final DeviceEngine engine;
    /** As java/native/Recordings.cpp reads them. */
    private final LongStream.Builder steps = LongStream.builder();
    /** Pairs of a kernel and the position of a parameter that a field may change. */
    private final List<long[]> variables = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();
    private final List<ArrayOnDevice<?>> copied = new ArrayList<>();
    private final LiveFields fields = new LiveFields();
    private List<StaticArguments> statics = new ArrayList<>();
    private int launches;
    private DeviceRecording recording;

    DeviceTape(DeviceEngine engine) {
        this.engine = engine;
    }

    @Override
    protected void addCall(KernelMethod kernel, GpuExecutionConfig config, Object[] arguments) {
        Engine.Call call = engine.newCall(kernel);
        releases.add(call::unbind);
        call.bind(config, arguments);
        if (call instanceof DeviceCall early) {
            statics.add(early.handOver(arguments));
            addParameters(kernel, position -> new int[] {position});
            addLaunch(early.address());
        } else {
            addGraph(kernel.forGraphs(), arguments, config, kernel);
        }
    }

    @Override
    public void addTask(Runnable task, GpuExecutionConfig config) {
        addGraph(GraphKernel.ofTask(task), new Object[] {task}, config, null);
    }

    /** Only a method may lack a size. */
    private void addGraph(GraphKernel code, Object[] arguments, GpuExecutionConfig config, KernelMethod method) {
        BoundGraph graph = engine.graphs.bindForGood(code, arguments);
        GraphLaunch launch = engine.graphs.launchOf(graph).another();
        releases.add(launch::unbind);
        long address = launch.prepareOnBuffers(
                graph, config != null ? config : DefaultGrid.of(method, graph.kernel.dimensions, arguments));
        for (int position : fields.add(graph, launches)) {
            variables.add(new long[] {launch.kernel.address(), position});
        }
        if (method != null) {
            addParameters(method, graph::positionsOf);
        }
        addLaunch(address);
    }

    /** Of the launch that is added next. */
    private void addParameters(KernelMethod kernel, IntFunction<int[]> positionsOf) {
        parameters.add(kernel, parameter -> {
            int[] positions = positionsOf.apply(parameter);
            if (positions == null) {
                return null;
            }
            long[] places =
                    IntStream.of(positions).boxed().flatMapToLong(each -> LongStream.of(launches, each)).toArray();
            return value -> recording.change(places, value);
        });
    }

    private void addLaunch(long address) {
        steps.add(0).add(address);
        launches++;
    }

    @Override
    protected <A> void addCopy(ArrayOnDevice<A> target, ArrayOnDevice<A> source) {
        Element element = target.elementWith(source);
        if (element == null) {
            throw refusal("a buffer of objects cannot be copied in a recording until a kernel has used it", "");
        }
        steps.add(1).add(target.memoryFor(element).address()).add(target.first)
                .add(source.memoryFor(element).address()).add(source.first).add(target.length());
        copied.addAll(List.of(target, source));
    }

    @Override
    protected GpuRecording finish() {
        fields.requireUnchanged();
        copied.forEach(buffer -> buffer.checkUsableIn(engine));
        Message.Writer options = new Message.Writer().texts(launches > 1 ? fusingCommand() : List.of());
        options.number(variables.size());
        variables.forEach(pair -> options.number(pair[0]).number(pair[1]));
        Handle handle = engine.handles.adopt(
                "recording", Native.record(engine.context.address(), steps.build().toArray(), options.toBytes()));
        recording = new DeviceRecording(engine, handle, statics, fields, parameters, afterReplay);
        statics = List.of();
        return recording;
    }

    /** Without a compiler, the launches stay apart. */
    private static List<String> fusingCommand() {
        try {
            Compiler compiler = Compiler.atRunTime().orElse(null);
            return compiler == null ? List.of() : compiler.command();
        } catch (IOException failure) {
            Log.at(Level.WARNING, "a recording's launches are not fused: " + failure.getMessage());
            return List.of();
        }
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        statics.forEach(StaticArguments::free);
    }
}
