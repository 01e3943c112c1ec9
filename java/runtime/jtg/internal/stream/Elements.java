package jtg.internal.stream;

import java.util.function.Function;
import java.util.function.LongFunction;
import jtg.internal.device.Column;
import jtg.internal.device.Source;

/**
 * The elements of a stream that is running.
 *
 * @param size their number before any filter
 * @param from gives those from a position on
 */
record Elements<T>(long size, boolean isFiltered, LongFunction<Source<T>> from) {
    /** A kernel takes at most so many, which keeps its indices from overflowing. */
    static final int WINDOW = 1 << 30;

    static <T> Elements<T> of(Column.Numbers<T> column, int length) {
        return new Elements<>(length, false,
                first -> new Column.Numbers<>(column.type(), column.data(), column.first() + (int) first));
    }

    int windowAt(long first) {
        return (int) Math.min(size - first, WINDOW);
    }

    <R> Elements<R> through(Function<Source<T>, Source<R>> stage, boolean filters) {
        return new Elements<>(size, isFiltered || filters, first -> stage.apply(from.apply(first)));
    }

    <R> Elements<R> map(Function<T, R> function) {
        return through(source -> new Source.Mapped<>(source, function), false);
    }
}
