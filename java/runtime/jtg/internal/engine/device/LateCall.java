package jtg.internal.engine.device;

import java.nio.ByteBuffer;
import jtg.internal.engine.DefaultGrid;
import jtg.internal.engine.Engine;
import jtg.internal.graph.BoundGraph;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuExecutionConfig;

/** A call of a {@code @GPU} method that uses live objects. They may have another shape at each run. */
final class LateCall implements Engine.Call {
    private final DeviceEngine engine;
    private final KernelMethod kernel;
    private GpuExecutionConfig config;

    LateCall(DeviceEngine engine, KernelMethod kernel) {
        this.engine = engine;
        this.kernel = kernel;
    }

    @Override
    public void bind(GpuExecutionConfig newConfig, Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof ByteBuffer) {
                throw kernel.refuse(i, "argument-type-mismatch", "was given a ByteBuffer, which a kernel that uses "
                        + "live objects cannot take", "pass an array or a GpuBuffer");
            }
        }
        config = newConfig;
    }

    @Override
    public void run(Object[] arguments) {
        launch(arguments, true);
    }

    @Override
    public void submit(Object[] arguments) {
        launch(arguments, false);
    }

    private void launch(Object[] arguments, boolean waits) {
        BoundGraph graph = engine.graphs.bind(kernel.forGraphs(), arguments);
        engine.graphs.run(graph,
                config != null ? config : DefaultGrid.of(kernel, graph.kernel.dimensions, arguments), waits);
    }

    @Override
    public void unbind() {}
}
