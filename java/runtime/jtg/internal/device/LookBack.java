package jtg.internal.device;

import java.util.function.BinaryOperator;
import jtg.api.GPU;
import jtg.api.annotations.GPUUnchecked;
import jtg.runtime.GpuBuffer;

/**
 * Gives each tile the total of all tiles before it within one kernel, so that a scan reads its input only once. See
 * Merrill and Garland, "Single-pass parallel prefix scan with decoupled look-back" (2016).
 *
 * <p>A tile publishes its own total, then combines those of the tiles before it until it meets one that has published
 * its prefix, and publishes its own. Tiles are numbered in the order in which their groups start, so a group waits
 * only for ones that are running.
 *
 * @param states zeros at first: the count of tiles that have started, then a word for each half of each tile's value
 */
public record LookBack<T>(NumberType<T> type, BinaryOperator<T> operator, GpuBuffer<?> states) {
    /** The length of the local array that the methods take. */
    public static final int LOCAL_WORDS = 2 * Group.LANES + Group.SUBGROUPS + 1;

    private static final int VALUES = 0;
    private static final int KINDS = Group.LANES;
    private static final int TOTALS = 2 * Group.LANES;
    private static final int TICKET = TOTALS + Group.SUBGROUPS;
    /** What the upper half of a word says that its lower half is part of. */
    private static final int OWN_TOTAL = 1;
    private static final int PREFIX = 2;

    public static int statesFor(NumberType<?> type, int tiles) {
        return 1 + tiles * (type.bytes() / Integer.BYTES);
    }

    @GPUUnchecked
    int nextTile(long[] local) {
        if (Group.rank() == 0) {
            local[TICKET] = GPU.atomic_add((long[]) NumberType.arrayOf(states), 0, 1L);
        }
        Group.barrier();
        return (int) local[TICKET];
    }

    /**
     * The total of all that comes before this subgroup's elements; null for the very first. The whole group calls it.
     *
     * @param total that of the subgroup's own elements
     * @param subgroups how many of the totals count; if not all do, this is the last tile
     */
    @GPUUnchecked
    T before(int tile, T total, int subgroups, long[] local) {
        if (Group.lane() == 0) {
            local[TOTALS + Group.subgroup()] = type.bitsOf(total);
        }
        Group.barrier();
        T running = type.withBits(local[TOTALS]);
        T withinTile = running;
        for (int subgroup = 1; subgroup < Group.SUBGROUPS; subgroup++) {
            withinTile = subgroup == Group.subgroup() ? running : withinTile;
            if (subgroup < subgroups) {
                running = operator.apply(running, type.withBits(local[TOTALS + subgroup]));
            }
        }
        publish(tile, tile == 0 ? PREFIX : OWN_TOTAL, running);
        if (tile == 0) {
            return Group.subgroup() == 0 ? null : withinTile;
        }
        T earlier = totalBefore(tile, local);
        if (subgroups >= Group.SUBGROUPS) {
            publish(tile, PREFIX, operator.apply(earlier, running));
        }
        return Group.subgroup() == 0 || Group.subgroup() > subgroups ? earlier : operator.apply(earlier, withinTile);
    }

    private int halves() {
        return type.bytes() / Integer.BYTES;
    }

    /** Each word stands by itself, so no fence is needed. */
    @GPUUnchecked
    private void publish(int tile, int kind, T value) {
        if (Group.rank() < halves()) {
            long half = type.bitsOf(value) >>> Integer.SIZE * Group.rank() & 0xFFFFFFFFL;
            int word = 1 + tile * halves() + Group.rank();
            GPU.atomic_xchg((long[]) NumberType.arrayOf(states), word, (long) kind << 32 | half);
        }
    }

    /** Waits until a tile has published anything. */
    @GPUUnchecked
    private void fetch(int tile, long[] local) {
        long[] words = (long[]) NumberType.arrayOf(states);
        long low;
        long high;
        do {
            low = GPU.atomic_or(words, 1 + tile * halves(), 0L);
            high = halves() == 1 ? low : GPU.atomic_or(words, 2 + tile * halves(), 0L);
        } while (low >>> 32 == 0 || low >>> 32 != high >>> 32);
        local[KINDS + Group.rank()] = low >>> 32;
        local[VALUES + Group.rank()] = high << 32 | low & 0xFFFFFFFFL;
    }

    /** The first subgroup fetches 32 tiles at a time, and then every subgroup combines them alike. */
    @GPUUnchecked
    private T totalBefore(int tile, long[] local) {
        T total = null;
        int prefixes;
        do {
            if (Group.rank() < Group.LANES) {
                fetch(Math.max(tile - 1 - Group.rank(), 0), local);
            }
            Group.barrier();
            prefixes = GPU.sub_group_ballot(local[KINDS + Group.lane()] == PREFIX);
            int last = Math.min(Integer.numberOfTrailingZeros(prefixes), Group.LANES - 1);
            T value = type.withBits(local[VALUES + Group.lane()]);
            for (int step = 0; step < 5; step++) {
                T further = Group.shuffle(type, value, Group.lane() + (1 << step));
                value = Group.lane() + (1 << step) <= last ? operator.apply(further, value) : value;
            }
            value = Group.shuffle(type, value, 0);
            total = total == null ? value : operator.apply(value, total);
            tile -= Group.LANES;
            Group.barrier();
        } while (prefixes == 0);
        return total;
    }
}
