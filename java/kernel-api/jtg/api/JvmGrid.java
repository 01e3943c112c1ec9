package jtg.api;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import jtg.internal.WorkItemThread;

/**
 * Runs a kernel on the JVM, for tests and debuggers.
 *
 * <p>One work-item runs at a time, in order of group and then of local id, until it ends or waits
 * at a barrier or a shuffle. Every run of a kernel therefore gives the same result.
 */
public final class JvmGrid {
    private static final int DIMENSIONS = 3;
    private static final int SUBGROUP = 32;
    private static final ThreadLocal<Item> CURRENT = new ThreadLocal<>();

    private final int dimensions;
    private final int[] global;
    private final int[] local;
    private final int[] groups = new int[DIMENSIONS];
    private final Runnable workItem;
    /** A work-item that waits at a barrier holds its thread, so the next one needs another. */
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private int dimensionsRead;

    private JvmGrid(int[] global, int[] local, Runnable workItem) {
        dimensions = global.length;
        if (dimensions < 1 || dimensions > DIMENSIONS) {
            throw new IllegalArgumentException("a grid has 1 to 3 dimensions, not " + dimensions);
        }
        if (local != null && local.length != dimensions) {
            throw new IllegalArgumentException("the global size has " + dimensions
                    + " dimensions, but the local size has " + local.length);
        }
        this.global = padded(global);
        this.local = padded(local == null ? new int[0] : local);
        this.workItem = workItem;
        for (int d = 0; d < DIMENSIONS; d++) {
            if (this.global[d] < 0 || this.local[d] < 1 || this.global[d] % this.local[d] != 0) {
                throw new IllegalArgumentException("the global size " + Arrays.toString(global)
                        + " must be zero or a positive multiple of the local size " + Arrays.toString(local));
            }
            groups[d] = this.global[d] / this.local[d];
        }
    }

    /** Runs a kernel that does not depend on its groups. */
    public static void run(int[] global, Runnable workItem) {
        run(global, null, workItem, () -> {});
    }

    /**
     * Runs a kernel, and throws the first exception that a work-item throws.
     *
     * @param global the number of work-items in each of 1 to 3 dimensions
     * @param local the shape of a group, or null for groups of one
     * @param workItem calls the kernel
     * @param beforeGroup runs before each group; it should fill the local arrays with zeros
     */
    public static void run(int[] global, int[] local, Runnable workItem, Runnable beforeGroup) {
        runGroups(global, local, 0, Long.MAX_VALUE, workItem, beforeGroup);
    }

    /** The same for the groups from {@code first} up to {@code end}, which are numbered with x fastest. */
    public static void runGroups(int[] global, int[] local, long first, long end, Runnable workItem,
            Runnable beforeGroup) {
        JvmGrid grid = new JvmGrid(global, local, workItem);
        try {
            for (long group = first; group < Math.min(end, volume(grid.groups)); group++) {
                beforeGroup.run();
                grid.new Group(position(group, grid.groups)).run();
            }
        } finally {
            grid.threads.shutdown();
        }
    }

    /** Whether the calling thread is running a work-item. */
    public static boolean inWorkItem() {
        return Thread.currentThread() instanceof WorkItemThread || CURRENT.get() != null;
    }

    /** Within a work-item: the number of dimensions, from the first, in which its grid has been asked for ids. */
    public static int dimensionsRead() {
        return current().group.grid().dimensionsRead;
    }

    static int workDim() {
        return Thread.currentThread() instanceof WorkItemThread thread ? thread.globalSizes.length
                : current().group.grid().dimensions;
    }

    static int globalId(int d) {
        return Thread.currentThread() instanceof WorkItemThread thread ? thread.globalId(d)
                : groupId(d) * localSize(d) + localId(d);
    }

    static int globalSize(int d) {
        return at(Thread.currentThread() instanceof WorkItemThread thread ? thread.globalSizes
                : current().group.grid().global, d, 1);
    }

    static int localId(int d) {
        return Thread.currentThread() instanceof WorkItemThread ? globalId(d) % localSize(d) : idIn(current().id, d);
    }

    static int localSize(int d) {
        return at(Thread.currentThread() instanceof WorkItemThread thread ? thread.localSizes
                : current().group.grid().local, d, 1);
    }

    static int groupId(int d) {
        return Thread.currentThread() instanceof WorkItemThread ? globalId(d) / localSize(d)
                : idIn(current().group.id, d);
    }

    static int numGroups(int d) {
        return globalSize(d) / localSize(d);
    }

    static void barrier() {
        current().group.barrier();
    }

    static int subgroupShuffle(int value, int source) {
        Item item = current();
        int first = item.rank - item.rank % SUBGROUP;
        return groupShuffle(value, source >= 0 && source < SUBGROUP ? first + source : item.rank);
    }

    static int groupShuffle(int value, int source) {
        Item item = current();
        return item.group.shuffle(item.rank, value, source);
    }

    private static Item current() {
        Item item = CURRENT.get();
        if (item == null) {
            throw new IllegalStateException("no work-item is running; to launch a kernel by calling it, compile it"
                    + " with jtg.jar on javac's processor path, or else call it through JvmGrid.run");
        }
        return item;
    }

    private static int idIn(int[] id, int d) {
        JvmGrid grid = current().group.grid();
        grid.dimensionsRead = Math.max(grid.dimensionsRead, d < DIMENSIONS ? d + 1 : 0);
        return at(id, d, 0);
    }

    private static int at(int[] values, int d, int outside) {
        return d >= 0 && d < values.length ? values[d] : outside;
    }

    private static int[] padded(int[] sizes) {
        int[] all = {1, 1, 1};
        System.arraycopy(sizes, 0, all, 0, sizes.length);
        return all;
    }

    private static long volume(int[] shape) {
        return Math.multiplyExact((long) shape[0] * shape[1], shape[2]);
    }

    private static int[] position(long index, int[] shape) {
        long row = index / shape[0];
        return new int[] {(int) (index % shape[0]), (int) (row % shape[1]), (int) (row / shape[1])};
    }

    private record Item(Group group, int rank, int[] id) {}

    /** Only the one running thread touches a group; waking the next thread publishes its changes. */
    private final class Group {
        private final int[] id;
        private final int size = Math.toIntExact(volume(local));
        private final Queue<Semaphore> waiting = new ArrayDeque<>();
        private final Queue<Semaphore> released = new ArrayDeque<>();
        private final Semaphore done = new Semaphore(0);
        private int started;
        /** What was given to a shuffle since the last barrier, and before it. */
        private int[] offered;
        private int[] published;
        private Throwable failure;

        Group(int[] id) {
            this.id = id;
        }

        JvmGrid grid() {
            return JvmGrid.this;
        }

        void run() {
            startItems();
            done.acquireUninterruptibly();
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw (RuntimeException) failure;
            }
        }

        void barrier() {
            Semaphore wakeUp = new Semaphore(0);
            waiting.add(wakeUp);
            handOver();
            wakeUp.acquireUninterruptibly();
            if (failure != null) {
                throw new IllegalStateException("another work-item failed", failure);
            }
        }

        int shuffle(int rank, int value, int source) {
            if (offered == null) {
                offered = new int[size];
            }
            offered[rank] = value;
            barrier();
            return source >= 0 && source < size ? published[source] : value;
        }

        private boolean canStartItem() {
            return started < size && failure == null;
        }

        private void startItems() {
            while (canStartItem()) {
                CURRENT.set(new Item(this, started, position(started++, local)));
                try {
                    workItem.run();
                } catch (RuntimeException | Error thrown) {
                    fail(thrown);
                }
            }
            CURRENT.remove();
            handOver();
        }

        private void handOver() {
            if (canStartItem()) {
                threads.execute(this::startItems);
                return;
            }
            if (released.isEmpty() && !waiting.isEmpty()) {
                if (waiting.size() != size) {
                    fail(new IllegalStateException("only " + waiting.size() + " of a group's " + size
                            + " work-items reached a barrier"));
                }
                released.addAll(waiting);
                waiting.clear();
                published = offered;
                offered = null;
            }
            (released.isEmpty() ? done : released.remove()).release();
        }

        private void fail(Throwable thrown) {
            if (failure == null) {
                failure = thrown;
            }
        }
    }
}
