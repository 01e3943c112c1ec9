package jtg.internal.device;

import jtg.api.GPU;

/** The tasks that reduce many elements to fewer. Each work-item leaves one partial result. */
public final class Folds {
    /** Neighbouring work-items of {@link Interleaved} take neighbouring elements. */
    public static final int LANES = 128;

    private Folds() {}

    /** For a commutative monoid. The grid is {@link #LANES} wide, and each of its rows takes {@code span} elements. */
    public record Interleaved<A>(Source<A> source, int count, int span, Monoid<A> monoid, Column<A> partials)
            implements Runnable {
        @Override
        public void run() {
            int lane = GPU.get_global_id(0);
            int row = GPU.get_global_id(1);
            int end = Math.min(count, row * span + span);
            A total = monoid.none();
            for (int index = row * span + lane; index < end; index += LANES) {
                A value = source.at(index);
                if (value != null) {
                    total = monoid.combine(total, value);
                }
            }
            partials.set(row * LANES + lane, total);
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
