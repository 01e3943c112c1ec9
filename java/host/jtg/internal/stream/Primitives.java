package jtg.internal.stream;

import java.util.function.BinaryOperator;
import jtg.internal.Workspace;
import jtg.internal.device.Column;
import jtg.internal.device.Source;

/** Scans, filters and sorts, which are planned in one way for a few fast threads, and in another for a GPU. */
interface Primitives {
    static Primitives of(Workspace workspace) {
        return new ChunkedPrimitives(workspace);
    }

    /** The column has at least one element. */
    <T> void scan(Column.Numbers<T> column, int count, BinaryOperator<T> operator);

    <T> void sort(Column.Numbers<T> column, int count);

    /** Copies the elements that are not null to the target, which has room for all, and gives their number. */
    <T> int compact(Source<T> source, int count, Column.Numbers<T> target);
}
