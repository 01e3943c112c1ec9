package jtg.internal.stream;

import jtg.internal.device.Column;
import jtg.internal.device.Folds;
import jtg.internal.device.Monoid;
import jtg.internal.device.Source;
import jtg.internal.scope.Workspace;

/** Reduces a stream in levels, each of which leaves one partial result for each of its work-items. */
final class Reductions {
    /**
     * The work-items of a first level, which fill a large GPU. These numbers and the size of a stream alone decide how
     * its elements are grouped, so a floating-point sum has the same bits on every device.
     */
    private static final int WIDTH = 1 << 18;
    /** Enough for a CPU, where the grouping does not matter. */
    private static final int WIDTH_ON_CPU = 1 << 13;
    private static final int LATER_SPAN = 32;
    /** The host combines so many partial results itself, unless the user's code would have to. */
    private static final int FEW = LATER_SPAN * Folds.LANES;

    private Reductions() {}

    private static int divideUp(int dividend, int divisor) {
        return (dividend - 1) / divisor + 1;
    }

    /** For a commutative monoid of jtg's own. */
    static <A> A inAnyOrder(Workspace workspace, Elements<A> elements, Monoid<A> monoid) {
        A total = monoid.none();
        for (long first = 0; first < elements.size(); first += elements.windowAt(first)) {
            total = monoid.combine(total,
                    inAnyOrder(workspace, elements.from().apply(first), elements.windowAt(first), monoid));
        }
        return total;
    }

    static <A> A inAnyOrder(Workspace workspace, Source<A> source, int count, Monoid<A> monoid) {
        return workspace.inStep(() -> interleave(workspace, source, count, monoid));
    }

    private static <A> A interleave(Workspace workspace, Source<A> source, int count, Monoid<A> monoid) {
        int width = workspace.sharesHostMemory() && !monoid.rounds() ? WIDTH_ON_CPU : WIDTH;
        for (int steps = divideUp(count, width); ; steps = LATER_SPAN) {
            // What is left after the whole runs goes one element to a work-item, so that no loop needs a test.
            int inRuns = steps == 1 ? 0 : count / (steps * Folds.LANES) * Folds.LANES;
            int left = count - inRuns * steps;
            Column.Partials<A> partials = partials(workspace, monoid, inRuns + left);
            workspace.launch(new Folds.Interleaved<>(source, 0, steps, monoid, partials, 0), inRuns, 1);
            workspace.launch(new Folds.Interleaved<>(source, count - left, 1, monoid, partials, inRuns), left, 1);
            count = inRuns + left;
            if (count <= FEW) {
                Column<A> onHost = read(workspace, partials, count);
                A total = monoid.none();
                for (int i = 0; i < count; i++) {
                    total = monoid.combine(total, onHost.at(i));
                }
                return total;
            }
            source = partials;
        }
    }

    /** For any monoid. The seed, which may be null, comes before the first element. */
    static <A> A inOrder(Workspace workspace, Elements<A> elements, Monoid<A> monoid, A seed) {
        A total = seed;
        for (long first = 0; first < elements.size(); first += elements.windowAt(first)) {
            Source<A> source = elements.from().apply(first);
            Source<A> seeded = total == null ? source : new Source.Seeded<>(source, monoid, total);
            int count = elements.windowAt(first);
            total = workspace.inStep(() -> inOrder(workspace, seeded, count, monoid));
        }
        return total;
    }

    private static <A> A inOrder(Workspace workspace, Source<A> source, int count, Monoid<A> monoid) {
        for (int span = divideUp(count, WIDTH); ; span = 2 * LATER_SPAN) {
            int workItems = divideUp(count, span);
            Column.Partials<A> partials = partials(workspace, monoid, workItems);
            workspace.launch(new Folds.InOrder<>(source, count, span, monoid, partials), workItems, 1);
            if (workItems == 1) {
                return read(workspace, partials, 1).at(0);
            }
            source = partials;
            count = workItems;
        }
    }

    private static <A> Column.Partials<A> partials(Workspace workspace, Monoid<A> monoid, int count) {
        return new Column.Partials<>(monoid, workspace.borrow(long[].class, count * monoid.words()));
    }

    private static <A> Column<A> read(Workspace workspace, Column.Partials<A> partials, int count) {
        long[] words = new long[count * partials.monoid().words()];
        workspace.copy(partials.data(), 0, words, 0, words.length);
        return new Column.Partials<>(partials.monoid(), words);
    }
}
