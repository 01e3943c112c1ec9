package jtg.internal.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Compilers that wait for more work. Threads that compile at once have one each. */
final class WarmCompilers {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private record Idle(String identity, CompilerProcess process) {}

    private static final List<Idle> IDLE = new ArrayList<>();
    private static long deadline;
    /** Null while no thread waits for the deadline. A JVM that still has a child takes 300 ms longer to exit. */
    private static Thread atExit;

    private WarmCompilers() {}

    /** Null if there is none. */
    static synchronized CompilerProcess take(String identity) {
        for (int i = IDLE.size() - 1; i >= 0; i--) {
            if (IDLE.get(i).identity.equals(identity) && IDLE.get(i).process.isAlive()) {
                return IDLE.remove(i).process;
            }
        }
        return null;
    }

    static synchronized void keep(String identity, CompilerProcess process) {
        IDLE.add(new Idle(identity, process));
        deadline = System.nanoTime() + IDLE_NANOS;
        if (atExit == null) {
            try {
                Thread hook = new Thread(WarmCompilers::closeAll, "jtg compiler's end");
                Runtime.getRuntime().addShutdownHook(hook);
                atExit = hook;
                Thread timer = new Thread(WarmCompilers::closeAtDeadline, "jtg compiler's timer");
                timer.setDaemon(true);
                timer.start();
            } catch (IllegalStateException exiting) {
                closeAll();
            }
        }
    }

    /** Then nothing is left that holds this class's loader. */
    private static synchronized void closeAtDeadline() {
        try {
            for (long left; (left = deadline - System.nanoTime()) > 0; ) {
                TimeUnit.NANOSECONDS.timedWait(WarmCompilers.class, left);
            }
        } catch (InterruptedException early) {
            // Whoever stops an application's threads wants its compilers gone too.
        }
        closeAll();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
            atExit = null;
        } catch (IllegalStateException exiting) {
            // The hook finds nothing to do.
        }
    }

    private static synchronized void closeAll() {
        IDLE.forEach(idle -> idle.process.close());
        IDLE.clear();
    }
}
