package jtg.internal;

import java.util.ArrayList;
import java.util.List;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRecording;

/** Takes an engine's launches and copies while it records. */
abstract class Tape implements AutoCloseable {
    /** Tells the {@link Resident arrays which stay on the device} of each replay. */
    final List<Runnable> afterReplay = new ArrayList<>();
    final RecordedParameters parameters = new RecordedParameters();

    /** The arguments are the tape's to keep. */
    abstract void addCall(KernelMethod kernel, GpuExecutionConfig config, Object[] arguments);

    /** One of jtg.internal.device. */
    abstract void addTask(Runnable task, GpuExecutionConfig config);

    abstract <A> void addCopy(ArrayOnDevice<A> target, ArrayOnDevice<A> source);

    abstract GpuRecording finish();

    /** Frees what the recording has not taken over. */
    @Override
    public void close() {}

    static RuntimeException refusal(String summary, String help) {
        return Errors.invocation("not-recordable", summary, help);
    }
}
