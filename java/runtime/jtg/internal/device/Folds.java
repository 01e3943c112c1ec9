package jtg.internal.device;

import jtg.api.GPU;

/** The tasks that reduce many elements to fewer. Each work-item leaves one partial result. */
public final class Folds {
    /** So many neighbouring work-items of {@link Interleaved} take neighbouring elements. */
    public static final int LANES = 32;

    private Folds() {}

    /** For a commutative monoid. Each {@link #LANES} work-items share a run, of which each takes so many elements. */
    public record Interleaved<A>(Source<A> source, int first, int steps, Monoid<A> monoid, Column<A> partials,
            int firstPartial) implements Runnable {
        @Override
        public void run() {
            int id = GPU.get_global_id(0);
            int start = first + id / LANES * LANES * steps + id % LANES;
            A total = monoid.none();
            for (int step = 0; step < steps; step++) {
                A value = source.at(start + step * LANES);
                if (value != null) {
                    total = monoid.combine(total, value);
                }
            }
            partials.set(firstPartial + id, total);
        }
    }

    /** Each work-item takes {@code span} consecutive elements, in order. */
    public record InOrder<A>(Source<A> source, int count, int span, Monoid<A> monoid, Column<A> partials)
            implements Runnable {
        @Override
        public void run() {
            int first = GPU.get_global_id(0) * span;
            int length = Math.min(span, count - first);
            A total = monoid.none();
            for (int k = 0; k < length; k++) {
                A value = source.at(first + k);
                if (value != null) {
                    total = monoid.combine(total, value);
                }
            }
            partials.set(GPU.get_global_id(0), total);
        }
    }
}
