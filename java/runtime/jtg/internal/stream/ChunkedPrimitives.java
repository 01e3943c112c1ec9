package jtg.internal.stream;

import java.util.function.BinaryOperator;
import jtg.internal.device.Chunks;
import jtg.internal.device.Column;
import jtg.internal.device.NumberType;
import jtg.internal.device.Source;
import jtg.internal.scope.Workspace;
import jtg.runtime.GpuDevice;

/** Gives each of a CPU's threads a few long runs of elements. */
record ChunkedPrimitives(Workspace workspace) implements Primitives {
    private static final int SHORTEST = 1 << 14;
    private static final int LONGEST_ON_VULKAN = 1 << 12;

    private int threads() {
        return Math.max(workspace.device().map(GpuDevice::computeUnits).orElse(1), 1);
    }

    private int spanOf(int count, int chunks, int shortest) {
        // Lavapipe ends a work-item's loops after 65,535 iterations in all, those of the user's lambdas included.
        boolean limitsLoops = workspace.device().filter(device -> device.backend().equals("vulkan")).isPresent();
        return limitsLoops ? Math.min(shortest, LONGEST_ON_VULKAN) : Math.max((count - 1) / chunks + 1, shortest);
    }

    private <T> Column.Numbers<T> scratch(NumberType<T> type, int count) {
        return new Column.Numbers<>(type, workspace.borrow(type.arrayType(), count), 0);
    }

    @Override
    public <T> void scan(Column.Numbers<T> column, int count, BinaryOperator<T> operator) {
        // Each round leaves out one chunk.
        int span = spanOf(count, threads() + 1, SHORTEST);
        int later = (count - 1) / span;
        Column.Numbers<T> totals = scratch(column.type(), later);
        workspace.launch(new Chunks.Scan<>(column, count, span, operator, totals, 0), Math.max(later, 1), 1);
        if (later > 1) {
            scan(totals, later, operator);
        }
        workspace.launch(new Chunks.Scan<>(column, count, span, operator, totals, 1), later, 1);
    }

    @Override
    public <T> void sort(Column.Numbers<T> column, int count) {
        int span = spanOf(count, 2 * threads(), SHORTEST);
        int chunks = (count - 1) / span + 1;
        Column.Numbers<Integer> counts = scratch(NumberType.INTS, chunks * Chunks.DIGITS);
        Column.Numbers<T> from = column;
        Column.Numbers<T> to = scratch(column.type(), count);
        // The number of digits is even, so the keys end where they began.
        for (int shift = 0; shift < column.type().bytes() * Byte.SIZE; shift += Byte.SIZE) {
            workspace.launch(new Chunks.CountDigits<>(from, count, span, shift, counts), chunks, 1);
            scan(counts, chunks * Chunks.DIGITS, ADD);
            workspace.launch(new Chunks.Distribute<>(from, count, span, shift, counts, to), chunks, 1);
            Column.Numbers<T> filled = to;
            to = from;
            from = filled;
        }
    }

    @Override
    public <T> int compact(Source<T> source, int count, Column.Numbers<T> target) {
        // The user's code may take long, and unevenly so.
        int span = spanOf(count, 16 * threads(), 16);
        int chunks = (count - 1) / span + 1;
        Column.Numbers<T> kept = scratch(target.type(), count);
        Column.Numbers<Integer> counts = scratch(NumberType.INTS, chunks);
        // It waits, since a fault would leave counts that cannot be trusted as indices.
        workspace.launchAndWait(new Chunks.Keep<>(source, count, span, kept, counts), chunks, 1);
        scan(counts, chunks, ADD);
        workspace.launch(new Chunks.Join<>(kept, span, counts, target), chunks, 1);
        int[] total = new int[1];
        workspace.copy(counts.data(), chunks - 1, total, 0, 1);
        return total[0];
    }
}
