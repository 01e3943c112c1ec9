package jtg.internal.stream;

import java.util.function.BinaryOperator;
import jtg.api.GpuDeviceClassTarget;
import jtg.internal.device.Column;
import jtg.internal.device.Source;
import jtg.internal.scope.Workspace;

/** Scans, filters and sorts, which are planned in one way for a few fast threads, and in another for a GPU. */
interface Primitives {
    BinaryOperator<Integer> ADD = Integer::sum;
    String TILES = "jtg.test.tiles";

    /** Either plan runs on any device, so the tests can run that of GPUs without one. */
    static Primitives of(Workspace workspace) {
        boolean isTiled = workspace.device().filter(TiledPrimitives::suit)
                .filter(device -> device.deviceClass() != GpuDeviceClassTarget.CPU || Boolean.getBoolean(TILES))
                .isPresent();
        return isTiled ? new TiledPrimitives(workspace) : new ChunkedPrimitives(workspace);
    }

    /** The column has at least one element. */
    <T> void scan(Column.Numbers<T> column, int count, BinaryOperator<T> operator);

    <T> void sort(Column.Numbers<T> column, int count);

    /** Copies the elements that are not null to the target, which has room for all, and gives their number. */
    <T> int compact(Source<T> source, int count, Column.Numbers<T> target);
}
