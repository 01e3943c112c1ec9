package jtg.spark.batch;

import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;
import jtg.api.GPU;
import jtg.internal.scope.CompiledTask;
import jtg.internal.scope.TaskQueue;
import jtg.runtime.GpuRuntimeException;

/** A function with the columns of its arguments and of its results. One thread uses it, for batch after batch. */
public final class Batch {
    /** A work-item for each row. */
    private record Task(IntConsumer call) implements Runnable {
        @Override
        public void run() {
            call.accept(GPU.get_global_id(0));
        }
    }

    /** A function may hold one of Spark's objects, which leads to all the others. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Task task;
    private final List<? extends Column> arguments;
    private final Column results;

    /** @param call reads one row of the arguments, and sets that of the results */
    public Batch(IntConsumer call, List<? extends Column> arguments, Column results) {
        task = new Task(call);
        this.arguments = arguments;
        this.results = results;
    }

    /** Comes before the arguments are filled in. */
    public void reserve(int rows) {
        arguments.forEach(column -> column.reserve(rows));
        results.reserve(rows);
    }

    /** Compiles the function for the arguments that it has now, without a device. */
    public CompiledTask inspect() throws Unsuitable {
        try {
            return requirePure(CompiledTask.of(task, PATIENCE));
        } catch (GpuRuntimeException refusal) {
            throw new Unsuitable(describe(refusal));
        }
    }

    /**
     * Sets the results of the first rows. After a failure, such as a fault in one row, none of them count.
     *
     * @return false if they needed more room, so that the caller must reserve, fill in and run the batch again
     */
    public boolean run(TaskQueue queue, int rows) throws Unsuitable {
        for (Column column : arguments) {
            if (column instanceof ArrayArguments arrays) {
                arrays.trimTo(rows);
            }
        }
        try {
            queue.run(requirePure(queue.compile(task)), rows, this::owns);
        } catch (GpuRuntimeException failure) {
            if (failure.blocker().equals("interrupted") || failure.blocker().equals("device-lost")) {
                throw failure;
            }
            throw new Unsuitable(describe(failure));
        }
        return !(results instanceof ArrayResults arrays && arrays.grow(rows));
    }

    /** The results come first, which are quick to test and the usual answer. */
    private boolean owns(Object array) {
        return results.owns(array) || arguments.stream().anyMatch(column -> column.owns(array));
    }

    /** A batch runs ahead of Spark, in no order, and again after a fault. */
    private CompiledTask requirePure(CompiledTask compiled) throws Unsuitable {
        if (!compiled.written().stream().allMatch(this::owns)) {
            throw new Unsuitable("it changes state that outlasts the call");
        }
        return compiled;
    }

    /** Of the compiler's findings, the first with its place. */
    private static String describe(GpuRuntimeException failure) {
        if (failure.blocker().equals("kernel-refused")) {
            return failure.summary().lines().skip(1).findFirst().orElseThrow();
        }
        return failure.summary();
    }
}
