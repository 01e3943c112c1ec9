package jtg.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs a scope's asynchronous launches in order, on a thread that exists only while there are some. */
final class Background {
    private volatile Thread worker;
    private final Executor executor =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this::newWorker);

    private Thread newWorker(Runnable work) {
        Thread thread = new Thread(work, "jtg-launch");
        thread.setDaemon(true);
        worker = thread;
        return thread;
    }

    CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, executor);
    }

    /** What follows a launch may run on the worker, which cannot wait for itself. */
    void drain() {
        if (worker != null && worker != Thread.currentThread()) {
            run(() -> {}).join();
        }
    }
}
