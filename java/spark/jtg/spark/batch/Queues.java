package jtg.spark.batch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.JavaToGpu;
import jtg.internal.scope.TaskQueue;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeException;

/** Lends each task a queue of its own. A queue keeps its loaded code, so those that come back are lent again. */
public final class Queues {
    /** @param gpu an address as Spark gives one, or empty for the CPU */
    public record Place(String gpu, int cpuThreads) {}

    private static final Map<Place, Deque<TaskQueue>> IDLE = new HashMap<>();
    private static int lent;

    private Queues() {}

    public static TaskQueue borrow(Place place) {
        TaskQueue queue;
        synchronized (IDLE) {
            queue = IDLE.computeIfAbsent(place, absent -> new ArrayDeque<>()).poll();
        }
        queue = queue != null ? queue : new TaskQueue(optionsFor(place));
        synchronized (IDLE) {
            lent++;
        }
        return queue;
    }

    /** One whose device has failed is closed instead. */
    public static void giveBack(Place place, TaskQueue queue, boolean hasFailed) {
        synchronized (IDLE) {
            lent--;
        }
        if (hasFailed) {
            closeFailed(queue);
            return;
        }
        queue.clear();
        synchronized (IDLE) {
            IDLE.get(place).push(queue);
        }
    }

    private static void closeFailed(TaskQueue queue) {
        try {
            queue.close();
        } catch (GpuRuntimeException sameFailure) {
            // It is closed all the same, and the task has reported the cause.
        }
    }

    public static int countLent() {
        synchronized (IDLE) {
            return lent;
        }
    }

    private static GpuRuntimeCompileOptions optionsFor(Place place) {
        GpuRuntimeCompileOptions onCpu =
                GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU).withCpuThreads(place.cpuThreads);
        if (place.gpu.isEmpty()) {
            return onCpu;
        }
        GpuDevice device = find(place.gpu, JavaToGpu.devices());
        return onCpu.withBackend(GpuBackendTarget.valueOf(device.backend().toUpperCase(Locale.ROOT)))
                .withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceId(device.id()));
    }

    /**
     * An address is a GPU's number, its UUID as nvidia-smi prints it, or one of jtg's ids.
     *
     * @param devices best first
     */
    public static GpuDevice find(String address, List<GpuDevice> devices) {
        // Where subnormals are flushed, the results would not be Spark's.
        List<GpuDevice> exact = devices.stream().filter(device -> device.departures().isEmpty()).toList();
        List<GpuDevice> gpus = exact.stream().filter(gpu -> gpu.deviceClass() != GpuDeviceClassTarget.CPU).toList();
        String uuid = address.replaceFirst("^(GPU|MIG)-", "").replace("-", "");
        Optional<GpuDevice> found = address.matches("[0-9]{1,4}")
                ? gpus.stream().filter(gpu -> gpu.backend().equals(gpus.get(0).backend()))
                        .sorted(Queues::inDriverOrder).skip(Integer.parseInt(address)).findFirst()
                : exact.stream().filter(device -> device.id().equals(address) || device.uuid().equalsIgnoreCase(uuid))
                        .findFirst();
        return found.orElseThrow(() -> new IllegalStateException("Spark gave this task the GPU '" + address
                + "', but the devices that give Java's results here are: "
                + exact.stream().map(GpuDevice::label).collect(Collectors.joining(", "))
                + "; check the discovery script, and that the executor can load the GPU's driver"));
    }

    private static int inDriverOrder(GpuDevice a, GpuDevice b) {
        return a.id().length() != b.id().length() ? a.id().length() - b.id().length() : a.id().compareTo(b.id());
    }
}
