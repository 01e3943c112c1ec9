package jtg.internal.engine.device;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.GraphKernel;
import jtg.internal.graph.RecentGraphs;
import jtg.internal.graph.Specialization;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeCapabilityException;
import jtg.runtime.GpuRuntimeException.Details;

/** A device's launches of the kernels that were compiled for live objects. Its engine's lock guards it. */
public final class GraphLaunches {
    /** The device that streams use by default is never closed, so no more than this is kept between calls. */
    private static final long MOST_KEPT_BYTES = 1L << 30;
    private static final Map<String, String> FORMATS =
            Map.of("cuda", "ptx", "opencl", "opencl-c", "vulkan", "spir-v", "cpu", "cpu");

    private final DeviceEngine engine;
    private final RecentGraphs graphs;
    private final Map<Specialization, GraphLaunch> launches = new WeakHashMap<>();
    /** A stream that goes on to another device meets its refusal at each call. */
    private final Map<Specialization, Details> refusals = new WeakHashMap<>();
    /** All of them copy through this. */
    private final Block staging;
    private long keptBytes;
    private GraphLaunch running;

    GraphLaunches(DeviceEngine engine, String backend) {
        this.engine = engine;
        graphs = new RecentGraphs(FORMATS.getOrDefault(backend, ""), null);
        staging = new Block(engine);
    }

    public BoundGraph bind(GraphKernel kernel, Object[] arguments) {
        return graphs.bind(kernel, arguments);
    }

    BoundGraph bindForGood(GraphKernel kernel, Object[] arguments) {
        return graphs.bindForGood(kernel, arguments);
    }

    GraphLaunch launchOf(BoundGraph graph) {
        GraphLaunch launch = launches.get(graph.kernel);
        if (launch == null) {
            launch = load(graph.kernel);
            launches.put(graph.kernel, launch);
        }
        return launch;
    }

    /** As {@link GraphLaunch#run}. */
    public boolean run(BoundGraph graph, GpuExecutionConfig config, boolean waits) {
        return run(graph, config, waits, Map.of());
    }

    public boolean run(BoundGraph graph, GpuExecutionConfig config, boolean waits,
            Map<Object, ArrayOnDevice<?>> copies) {
        GraphLaunch launch = launchOf(graph);
        running = launch;
        try {
            return launch.run(graph, config, waits, copies);
        } finally {
            running = null;
            if (launch.stagedBytes > MOST_KEPT_BYTES) {
                launch.unbind();
                staging.free();
                keptBytes = 0;
            }
        }
    }

    private GraphLaunch load(Specialization kernel) {
        Details refusal = refusals.get(kernel);
        if (refusal != null) {
            throw new GpuRuntimeCapabilityException(refusal);
        }
        try {
            return new GraphLaunch(engine, kernel);
        } catch (GpuRuntimeCapabilityException unable) {
            refusals.put(kernel, new Details(
                    unable.phase(), unable.blocker(), unable.summary(), unable.help(), "", unable.context()));
            throw unable;
        }
    }

    /** Gives the address of so much native memory, and makes room on the device for as much. */
    long stage(GraphLaunch launch, long bytes) {
        keptBytes += Math.max(bytes - launch.stagedBytes, 0);
        if (keptBytes > MOST_KEPT_BYTES) {
            launches.values().forEach(GraphLaunch::unbind);
            keptBytes = bytes;
        }
        launch.stagedBytes = Math.max(bytes, launch.stagedBytes);
        return staging.reserve(bytes);
    }

    /** A native launch keeps its buffers alive. */
    void letGoOfBuffers() {
        unbindIdle(launch -> launch.holdsBuffers);
    }

    void freeIdleLaunches() {
        unbindIdle(launch -> true);
        if (running == null) {
            staging.free();
        }
    }

    private void unbindIdle(Predicate<GraphLaunch> which) {
        for (GraphLaunch launch : launches.values()) {
            if (launch != running && which.test(launch)) {
                keptBytes -= launch.stagedBytes;
                launch.unbind();
            }
        }
    }
}
