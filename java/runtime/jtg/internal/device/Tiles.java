package jtg.internal.device;

import java.util.function.BinaryOperator;
import jtg.api.GPU;
import jtg.api.annotations.GPUAssumeUniform;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUUnchecked;
import jtg.api.annotations.GPUWorkGroupSize;

/** The tasks of scans and filters in which each group takes one tile, and reads it once. */
public final class Tiles {
    /** The elements of each work-item. */
    private static final int ROWS = 24;
    public static final int LENGTH = ROWS * Group.SIZE;

    private Tiles() {}

    /** Scans in place. The operator never sees what lies past the end. */
    public record Scan<T>(Column<T> column, int count, LookBack<T> lookBack) {
        @GPUAssumeUniform
        @GPUWorkGroupSize(x = Group.SIZE)
        void run(@GPULocal long[] local) {
            takeTile(local);
        }

        @GPUUnchecked
        private void takeTile(long[] local) {
            NumberType<T> type = lookBack.type();
            BinaryOperator<T> operator = lookBack.operator();
            int tile = lookBack.nextTile(local);
            int first = tile * LENGTH + Group.firstItem(ROWS);
            int left = count - first;
            long[] items = new long[ROWS];
            for (int row = 0; row < ROWS; row++) {
                items[row] = type.bitsOf(column.at(first + Math.min(row * Group.LANES, left - 1)));
            }
            T total = type.withBits(0);
            for (int row = 0; row < ROWS; row++) {
                boolean exists = row * Group.LANES < left;
                T value = type.withBits(items[row]);
                for (int step = 0; step < 5; step++) {
                    T earlier = Group.shuffle(type, value, Group.lane() - (1 << step));
                    value = exists & Group.lane() >= 1 << step ? operator.apply(earlier, value) : value;
                }
                value = exists & row > 0 ? operator.apply(total, value) : value;
                items[row] = type.bitsOf(value);
                total = Group.shuffle(type, value, Group.LANES - 1);
            }
            // The last subgroup's total is of no use, and may not be one.
            T before = lookBack.before(tile, total, (count - tile * LENGTH - 1) / (ROWS * Group.LANES), local);
            for (int row = 0; row < ROWS; row++) {
                if (row * Group.LANES < left) {
                    T value = type.withBits(items[row]);
                    column.set(first + row * Group.LANES, before == null ? value : operator.apply(before, value));
                }
            }
        }
    }

    /** Copies the elements that are not null, and leaves their number in {@code total}. */
    public record Compact<T>(Source<T> source, int count, Column.Numbers<T> target, Column<Integer> total,
            LookBack<Integer> lookBack) {
        @GPUAssumeUniform
        @GPUWorkGroupSize(x = Group.SIZE)
        void run(@GPULocal long[] local) {
            takeTile(local);
        }

        @GPUUnchecked
        private void takeTile(long[] local) {
            int tile = lookBack.nextTile(local);
            int first = tile * LENGTH + Group.firstItem(ROWS);
            int left = count - first;
            long[] items = new long[ROWS];
            for (int row = 0; row < ROWS; row++) {
                items[row] = source.fetch(first + Math.min(row * Group.LANES, left - 1));
            }
            int keptRows = 0;
            for (int row = 0; row < ROWS; row++) {
                T value = row * Group.LANES < left ? source.at(first + row * Group.LANES, items[row]) : null;
                items[row] = value == null ? 0 : target.type().bitsOf(value);
                keptRows |= value == null ? 0 : 1 << row;
            }
            int kept = GPU.sub_group_reduce_add(Integer.bitCount(keptRows));
            Integer before = lookBack.before(tile, kept, Group.SUBGROUPS, local);
            int next = before == null ? 0 : before;
            for (int row = 0; row < ROWS; row++) {
                boolean isKept = (keptRows >>> row & 1) != 0;
                int lanes = GPU.sub_group_ballot(isKept);
                if (isKept) {
                    int position = next + Integer.bitCount(lanes & Group.earlierLanes());
                    target.set(position, target.type().withBits(items[row]));
                }
                next += Integer.bitCount(lanes);
            }
            if (tile == (count - 1) / LENGTH && Group.rank() == Group.SIZE - 1) {
                total.set(0, next);
            }
        }
    }
}
