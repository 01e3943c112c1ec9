package jtg.internal;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * A thread that runs only work-items without barriers. Their ids are its fields, which the JIT compiler keeps in
 * registers, as it would not the value of a {@code ThreadLocal}.
 */
public final class WorkItemThread extends ForkJoinWorkerThread {
    public int x;
    public int y;
    public int z;
    /** As many as the grid has dimensions. */
    public int[] globalSizes;
    public int[] localSizes;

    public WorkItemThread(ForkJoinPool pool) {
        super(pool);
        setName("jtg-work-items");
        setContextClassLoader(null);
    }

    public int globalId(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : 0;
    }
}
