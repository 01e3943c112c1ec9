package jtg.internal.device;

import java.util.function.IntConsumer;
import jtg.api.IntBiConsumer;
import jtg.api.IntTriConsumer;
import jtg.api.annotations.GPUOptimize;

/** Marks an action whose kernel is compiled with {@code fastMath}. */
public interface FastMath {
    static Runnable taskFor(Object action, Runnable task) {
        return action instanceof FastMath ? new Task(task) : task;
    }

    /** Runs another task. */
    record Task(Runnable task) implements Runnable {
        @Override
        @GPUOptimize(fastMath = true)
        public void run() {
            task.run();
        }
    }

    /** An action on a line. */
    record OfLine(IntConsumer action) implements FastMath, IntConsumer {
        @Override
        public void accept(int x) {
            action.accept(x);
        }
    }

    /** An action on a plane. */
    record OfPlane(IntBiConsumer action) implements FastMath, IntBiConsumer {
        @Override
        public void accept(int x, int y) {
            action.accept(x, y);
        }
    }

    /** An action on a box. */
    record OfBox(IntTriConsumer action) implements FastMath, IntTriConsumer {
        @Override
        public void accept(int x, int y, int z) {
            action.accept(x, y, z);
        }
    }
}
