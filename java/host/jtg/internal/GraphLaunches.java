package jtg.internal;

import java.util.Map;
import java.util.WeakHashMap;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.GraphKernel;
import jtg.internal.graph.RecentGraphs;
import jtg.internal.graph.Specialization;
import jtg.runtime.GpuExecutionConfig;

/** A device's launches of the kernels that were compiled for live objects. Its engine's lock guards it. */
final class GraphLaunches {
    /** The device that streams use by default is never closed, so no more than this is kept between calls. */
    private static final long MOST_KEPT_BYTES = 1L << 30;
    private static final Map<String, String> FORMATS =
            Map.of("cuda", "ptx", "opencl", "opencl-c", "vulkan", "spir-v", "cpu", "cpu");

    private final DeviceEngine engine;
    private final RecentGraphs graphs;
    private final Map<Specialization, GraphLaunch> launches = new WeakHashMap<>();
    /** All of them copy through this. */
    private final Block staging;
    private long keptBytes;

    GraphLaunches(DeviceEngine engine, String backend) {
        this.engine = engine;
        graphs = new RecentGraphs(FORMATS.getOrDefault(backend, ""));
        staging = new Block(engine.handles);
    }

    BoundGraph bind(GraphKernel kernel, Object[] arguments) {
        return graphs.bind(kernel, arguments);
    }

    void run(BoundGraph graph, GpuExecutionConfig config, boolean waits) {
        GraphLaunch launch = launches.get(graph.kernel);
        if (launch == null) {
            launch = new GraphLaunch(engine, graph.kernel);
            launches.put(graph.kernel, launch);
        }
        try {
            launch.run(graph, config, waits);
        } finally {
            if (launch.stagedBytes > MOST_KEPT_BYTES) {
                launch.unbind();
                staging.free();
                keptBytes = 0;
            }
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
        for (GraphLaunch launch : launches.values()) {
            if (launch.holdsBuffers) {
                keptBytes -= launch.stagedBytes;
                launch.unbind();
            }
        }
    }
}
