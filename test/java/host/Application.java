package host;

import host.generated.Application_twice_GpuLauncher;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUTest;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.runtime.GpuRuntimeMethodTestProbes;

/** What {@link LoaderTest} deploys. It opens a scope of the kind that it is given, if any. */
public final class Application implements Function<String, List<Object>> {
    /** What a loader's own static fields hold must not keep it alive. */
    private static final List<Object> KEPT = new ArrayList<>();

    /** It is absent at run time. */
    static final class Plot {}

    record Cell(int value) {}

    public Application() {}

    static void show(Plot plot) {
        KEPT.add(plot);
    }

    @jtg.api.annotations.GPU
    @GPUWorkGroupSize(x = 2)
    @GPUTest(id = "two", inputs = "cells.json", expectedOutputs = "doubled.json")
    static void twice(@GPUConstant int[] factor, Cell[] cells) {
        int i = GPU.get_global_id(0);
        cells[i] = new Cell(cells[i].value() * factor[i] * GPU.get_local_size(0));
    }

    @Override
    public List<Object> apply(String kind) {
        try (GpuScope scope = kind.isEmpty() ? null : kind.equals("jvm") ? JavaToGpu.useJvm() : JavaToGpu.useOpenCl()) {
            int[] ones = {1, 1};
            Cell[] cells = {new Cell(1), new Cell(1)};
            twice(ones, cells);
            Application_twice_GpuLauncher.invoke(ones, cells);
            GpuPreparedLauncher launcher = JavaToGpu.prepare(Application.class, "twice", ones, cells)
                    .withStaticArgumentNames("factor").withoutHostUploadArgumentNames("cells");
            launcher.invokeAsync((Object) cells).join();
            KEPT.addAll(List.of(cells, launcher));
            if (scope != null) {
                ByteBuffer pinned = scope.allocatePinned(8);
                KEPT.addAll(List.of(scope, pinned, scope.upload(ones)));
            }
            var test = GpuRuntimeMethodTestProbes.plan(Application.class, "twice").get(0);
            return List.of(cells[1].value(), GpuRuntimeMethodTestProbes.executeGpuProbe(test).outcome().name());
        }
    }
}
