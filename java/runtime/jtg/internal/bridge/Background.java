package jtg.internal.bridge;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs a scope's asynchronous launches in order, on a thread that exists only while there are some. */
public final class Background {
    private final ThreadPoolExecutor executor =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Worker::new);
    private volatile boolean used;

    private final class Worker extends Thread {
        private long caller = getId();

        /** It inherits nothing, since it may outlast the application that first needed it. */
        Worker(Runnable work) {
            super(null, work, "jtg-launch", 0, false);
            setDaemon(true);
            setContextClassLoader(Worker.class.getClassLoader());
        }

        Background owner() {
            return Background.this;
        }
    }

    /**
     * Whose faults the current call gets. A thread's asynchronous launches count as a caller apart from it, so
     * that a future gets only its own fault.
     */
    public static long caller() {
        Thread thread = Thread.currentThread();
        return thread instanceof Worker worker ? worker.caller : thread.getId();
    }

    public CompletableFuture<Void> run(Runnable work) {
        long caller = caller() | 1L << 62;
        used = true;
        return CompletableFuture.runAsync(() -> {
            Worker worker = (Worker) Thread.currentThread();
            worker.caller = caller;
            try {
                work.run();
            } finally {
                worker.caller = worker.getId();
            }
        }, executor);
    }

    public boolean isCurrent() {
        return Thread.currentThread() instanceof Worker worker && worker.owner() == this;
    }

    /** What follows a launch may run on the worker, which cannot wait for itself. */
    public void drain() {
        if (used && !isCurrent()) {
            run(() -> {}).join();
        }
    }

    /** Ends the thread as soon as it is idle. */
    public void dismiss() {
        executor.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
    }
}
