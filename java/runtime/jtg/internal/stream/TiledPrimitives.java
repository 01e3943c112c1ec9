package jtg.internal.stream;

import java.util.function.BinaryOperator;
import jtg.internal.device.Chunks;
import jtg.internal.device.Column;
import jtg.internal.device.Group;
import jtg.internal.device.LookBack;
import jtg.internal.device.Maps;
import jtg.internal.device.NumberType;
import jtg.internal.device.Source;
import jtg.internal.device.Sweeps;
import jtg.internal.device.Tiles;
import jtg.internal.scope.Workspace;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuDevice;

/** Gives each of a GPU's groups one tile. */
record TiledPrimitives(Workspace workspace) implements Primitives {
    private static final int COUNTING_GROUPS = 1024;

    /** They wait for each other through atomics on {@code long}s. */
    static boolean suit(GpuDevice device) {
        return device.features().contains("int64-atomics") && device.maxGroupSize() >= Group.SIZE;
    }

    private GpuBuffer<?> zeros(int length) {
        GpuBuffer<?> words = workspace.borrow(long[].class, length);
        workspace.launch(new Maps.Fill<>(new Source.Repeated<>(0L), NumberType.LONGS, words), length, 1);
        return words;
    }

    private <T> LookBack<T> lookBack(NumberType<T> type, BinaryOperator<T> operator, int tiles) {
        return new LookBack<>(type, operator, zeros(LookBack.statesFor(type, tiles)));
    }

    @Override
    public <T> void scan(Column.Numbers<T> column, int count, BinaryOperator<T> operator) {
        int tiles = (count - 1) / Tiles.LENGTH + 1;
        workspace.launch(new Tiles.Scan<>(column, count, lookBack(column.type(), operator, tiles)),
                tiles * Group.SIZE, 1, LookBack.LOCAL_WORDS);
    }

    @Override
    public <T> void sort(Column.Numbers<T> column, int count) {
        NumberType<T> type = column.type();
        int tiles = (count - 1) / Sweeps.tileLength(type) + 1;
        GpuBuffer<?> states = zeros(Sweeps.statesFor(tiles));
        workspace.launch(new Sweeps.Count<>(column, count, states), Math.min(tiles, COUNTING_GROUPS) * Group.SIZE, 1,
                type.bytes() * Chunks.DIGITS);
        Column.Numbers<T> other = new Column.Numbers<>(type, workspace.borrow(type.arrayType(), count), 0);
        for (int pass = 0; pass < type.bytes(); pass++) {
            boolean isEven = pass % 2 == 0;
            workspace.launch(new Sweeps.Pass<>(isEven ? column : other, count, pass, isEven ? other : column, states),
                    tiles * Group.SIZE, 1, Sweeps.LOCAL_WORDS);
        }
    }

    @Override
    public <T> int compact(Source<T> source, int count, Column.Numbers<T> target) {
        int tiles = (count - 1) / Tiles.LENGTH + 1;
        Column.Numbers<Integer> total = new Column.Numbers<>(NumberType.INTS, workspace.borrow(int[].class, 1), 0);
        workspace.launch(new Tiles.Compact<>(source, count, target, total, lookBack(NumberType.INTS, ADD, tiles)),
                tiles * Group.SIZE, 1, LookBack.LOCAL_WORDS);
        int[] kept = new int[1];
        workspace.copy(total.data(), 0, kept, 0, 1);
        return kept[0];
    }
}
