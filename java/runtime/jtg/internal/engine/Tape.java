package jtg.internal.engine;

import java.util.ArrayList;
import java.util.List;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRecording;

/** Takes an engine's launches and copies while it records. */
public abstract class Tape implements AutoCloseable {
    /** Tells the {@link Resident arrays which stay on the device} of each replay. */
    public final List<Runnable> afterReplay = new ArrayList<>();
    public final RecordedParameters parameters = new RecordedParameters();

    /** The arguments are the tape's to keep. */
    protected abstract void addCall(KernelMethod kernel, GpuExecutionConfig config, Object[] arguments);

    /** One of jtg.internal.device. */
    public abstract void addTask(Runnable task, GpuExecutionConfig config);

    protected abstract <A> void addCopy(ArrayOnDevice<A> target, ArrayOnDevice<A> source);

    protected abstract GpuRecording finish();

    /** Frees what the recording has not taken over. */
    @Override
    public void close() {}

    public static RuntimeException refusal(String summary, String help) {
        return Errors.invocation("not-recordable", summary, help);
    }
}
