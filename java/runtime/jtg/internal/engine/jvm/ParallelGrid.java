package jtg.internal.engine.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.JvmGrid;
import jtg.internal.WorkItemThread;

/** Runs a grid on all of the JVM's processors. Each method gives what a work-item threw, or null. */
final class ParallelGrid {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final int CLAIMS_OF_THREAD = 4;
    private static final int FEW_ELEMENTS = 1 << 18;
    private static final ForkJoinPool FOR_ITEMS = new ForkJoinPool(THREADS, WorkItemThread::new, null, false);
    /** Its threads wait at barriers, which those of the common pool should not. */
    private static final ForkJoinPool FOR_GROUPS = new ForkJoinPool(THREADS);

    private interface Part {
        void run(long first, long end) throws Throwable;
    }

    private ParallelGrid() {}

    /** Another thread would wait for ever to use a class that this one is initialising. */
    static boolean isSafeHere() {
        return StackWalker.getInstance()
                .walk(frames -> frames.noneMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    /** For a kernel without barriers or local arrays. */
    static Throwable runItems(GridSizes sizes, RowLoop loop, Object[] arguments) {
        int[] global = sizes.global();
        int height = global.length > 1 ? global[1] : 1;
        return share(FOR_ITEMS, volume(global), (first, end) -> {
            WorkItemThread thread = (WorkItemThread) Thread.currentThread();
            thread.globalSizes = global;
            thread.localSizes = sizes.local();
            for (long row = first / global[0]; row * global[0] < end; row++) {
                thread.y = (int) (row % height);
                thread.z = (int) (row / height);
                long start = row * global[0];
                loop.run(arguments, (int) Math.max(first - start, 0), (int) Math.min(end - start, global[0]));
            }
        });
    }

    /** A group's work-items still run one at a time. */
    static Throwable runGroups(GridSizes sizes, MethodHandle body, JvmArrays arrays) {
        return share(FOR_GROUPS, volume(sizes.global()) / volume(sizes.local()), (first, end) -> {
            Object[] own = arrays.actual.clone();
            AtomicReference<Throwable> thrown = new AtomicReference<>();
            Runnable workItem = () -> {
                try {
                    body.invokeExact(own);
                } catch (Throwable failure) {
                    thrown.compareAndSet(null, failure);
                    throw new IllegalStateException(failure);
                }
            };
            try {
                JvmGrid.runGroups(sizes.global(), sizes.local(), first, end, workItem,
                        () -> arrays.renewLocalArrays(own));
            } catch (IllegalStateException failure) {
                throw thrown.get() == null ? failure : thrown.get();
            }
        });
    }

    static void copy(Object from, Object to) {
        int length = Array.getLength(from);
        if (length < FEW_ELEMENTS) {
            System.arraycopy(from, 0, to, 0, length);
        } else {
            share(FOR_ITEMS, length,
                    (first, end) -> System.arraycopy(from, (int) first, to, (int) first, (int) (end - first)));
        }
    }

    private static long volume(int[] shape) {
        return IntStream.of(shape).asLongStream().reduce(1, Math::multiplyExact);
    }

    /** The claims shrink, so that all threads finish at about one time. */
    private static Throwable share(ForkJoinPool pool, long count, Part part) {
        AtomicLong claimed = new AtomicLong();
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (long first; (first = claimed.get()) < count && thrown.get() == null; ) {
                    long end = first + 1 + (count - first - 1) / (CLAIMS_OF_THREAD * THREADS);
                    if (claimed.compareAndSet(first, end)) {
                        part.run(first, end);
                    }
                }
            } catch (Throwable failure) {
                thrown.compareAndSet(null, failure);
            }
        };
        List<ForkJoinTask<?>> tasks =
                Stream.<ForkJoinTask<?>>generate(() -> pool.submit(work)).limit(Math.min(THREADS, count)).toList();
        tasks.forEach(ForkJoinTask::join);
        return thrown.get();
    }
}
