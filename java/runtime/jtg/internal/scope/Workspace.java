package jtg.internal.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import jtg.api.JavaToGpu;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.Engine;
import jtg.internal.engine.device.DeviceEngine;
import jtg.internal.engine.jvm.JvmEngine;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.GraphKernel;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeCapabilityException;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeStage;

/** One operation of a stream or of {@code GpuArrays}: its device, which it has to itself, and its scratch memory. */
public final class Workspace {
    private static final String UNRECORDABLE = "use a stream for more than forEach, nor sort or scan an array";

    private final Engine engine;
    private final List<ArrayOnDevice<?>> borrowed = new ArrayList<>(0);
    private boolean hasQueued;
    private boolean hasChangedHost;

    private Workspace(Engine engine) {
        this.engine = engine;
    }

    /** @param data an array or a buffer, or null. A buffer decides the device. */
    public static <R> R use(Object data, Function<Workspace, R> work) {
        return data instanceof ArrayOnDevice<?> buffer ? new Workspace(buffer.engine).perform(work)
                : Scope.withAnyEngine((engine, isDefault) -> isDefault ? onFirstAble(engine, work)
                        : new Workspace(engine).perform(work));
    }

    /** The best device may lack what the code needs, as many integrated GPUs lack doubles. */
    private static <R> R onFirstAble(Engine engine, Function<Workspace, R> work) {
        Workspace workspace = new Workspace(engine);
        try {
            return workspace.perform(work);
        } catch (GpuRuntimeCapabilityException unable) {
            if (workspace.hasChangedHost || unable.phase() != GpuRuntimeStage.COMPILE) {
                throw unable;
            }
            return onFirstAble(DefaultEngine.after(engine, unable), work);
        }
    }

    private <R> R perform(Function<Workspace, R> work) {
        engine.enter();
        try {
            R result = work.apply(this);
            if (hasQueued) {
                hasQueued = false;
                engine.finish();
            }
            return result;
        } catch (RuntimeException failure) {
            RuntimeException reported = afterQueue(failure);
            // A fault has spoiled them for other threads.
            borrowed.forEach(ArrayOnDevice::close);
            borrowed.clear();
            throw reported;
        } finally {
            try {
                if (!borrowed.isEmpty()) {
                    engine.scratch.giveBack(borrowed);
                }
            } finally {
                engine.leave();
            }
        }
    }

    /** A later call must not get the fault of this one's earlier kernel. */
    private RuntimeException afterQueue(RuntimeException refusal) {
        try {
            if (hasQueued) {
                engine.finish();
            }
        } catch (GpuRuntimeException fault) {
            refusal.addSuppressed(fault);
        }
        return refusal;
    }

    /** Empty on the JVM. */
    public Optional<GpuDevice> device() {
        return engine.device();
    }

    /** Whether kernels use Java arrays where they are, so that there is no gain in copying one to a buffer. */
    public boolean sharesHostMemory() {
        return !(engine instanceof DeviceEngine device) || device.sharesHostMemory;
    }

    /** Runs a task of jtg.internal.device, or queues it. {@code localLengths} are those of its local arrays. */
    public void launch(Object task, int width, int height, int... localLengths) {
        launch(task, gridOf(width, height, 1), localLengths, false);
    }

    /** The same, and waits for it. */
    public void launchAndWait(Object task, int width, int height) {
        launch(task, gridOf(width, height, 1), new int[0], true);
    }

    /** The same for a task that is the whole operation, and that a recording can so take. */
    public void launchOrRecord(Runnable task, int width, int height, int depth) {
        GpuExecutionConfig grid = gridOf(width, height, depth);
        if (engine.tape == null) {
            launch(task, grid, new int[0], true);
        } else if (grid != null) {
            engine.tape.addTask(task, grid);
        }
    }

    /** Null if it is empty. */
    private static GpuExecutionConfig gridOf(int width, int height, int depth) {
        return width <= 0 || height <= 0 || depth <= 0 ? null
                : depth > 1 ? JavaToGpu.launch3D(width, height, depth)
                : height > 1 ? JavaToGpu.launch2D(width, height) : JavaToGpu.launch1D(width);
    }

    private void launch(Object task, GpuExecutionConfig grid, int[] localLengths, boolean waits) {
        engine.requireLive(UNRECORDABLE);
        if (grid == null) {
            return;
        }
        if (!(engine instanceof DeviceEngine device)) {
            JvmEngine.runTask((Runnable) task, grid);
            return;
        }
        Object[] arguments = new Object[1 + localLengths.length];
        arguments[0] = task;
        for (int i = 0; i < localLengths.length; i++) {
            arguments[1 + i] = localLengths[i];
        }
        BoundGraph graph = device.graphs.bind(GraphKernel.ofTask(task), arguments);
        hasQueued = !waits;
        hasChangedHost |= device.graphs.run(graph, grid, waits);
    }

    /** A buffer for as long as the operation lasts. It may be longer, and holds anything. */
    public GpuBuffer<?> borrow(Class<?> arrayType, int length) {
        borrowed.add(engine.scratch.take(arrayType, length));
        return borrowed.get(borrowed.size() - 1);
    }

    /** Does a step that ends with a wait, and then gives back what that step has borrowed. */
    public <R> R inStep(Supplier<R> step) {
        int before = borrowed.size();
        R result = step.get();
        List<ArrayOnDevice<?>> own = borrowed.subList(before, borrowed.size());
        engine.scratch.giveBack(own);
        own.clear();
        return result;
    }

    public <A> GpuBuffer<A> upload(A array) {
        return ArrayOnDevice.upload(engine, array);
    }

    /** A buffer of zeros for the caller to keep. */
    public <A> GpuBuffer<A> allocate(Class<A> arrayType, int length) {
        return new ArrayOnDevice<>(engine, arrayType, length);
    }

    /** Whether they are parts of one buffer. */
    public static boolean shareMemory(Object first, Object second) {
        return first instanceof ArrayOnDevice<?> one && second instanceof ArrayOnDevice<?> other
                && one.sharesStorageWith(other);
    }

    /** Copies elements between a buffer and a Java array, or two buffers. */
    public void copy(Object from, int fromFirst, Object to, int toFirst, int length) {
        engine.requireLive(UNRECORDABLE);
        if (from instanceof ArrayOnDevice<?> source && to instanceof ArrayOnDevice<?> target) {
            target.copyPart(source, fromFirst, toFirst, length);
            hasQueued = true;
        } else if (to instanceof ArrayOnDevice<?> target) {
            target.transferPart(toFirst, from, fromFirst, length, true);
        } else if (length > 0) {
            hasQueued = false;
            ((ArrayOnDevice<?>) from).transferPart(fromFirst, to, toFirst, length, false);
        }
    }
}
