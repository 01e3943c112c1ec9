package jtg.internal.device;

import jtg.api.GPU;

/** The work-items of one tile of a scan, a filter or a sort, and what they do together. */
public final class Group {
    public static final int SIZE = 256;
    static final int LANES = 32;
    static final int SUBGROUPS = SIZE / LANES;

    private Group() {}

    static int rank() {
        return GPU.get_local_id(0);
    }

    static int lane() {
        return rank() & LANES - 1;
    }

    static int subgroup() {
        return rank() >>> 5;
    }

    static void barrier() {
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
    }

    /** The bits of the lanes before this one. */
    static int earlierLanes() {
        return (1 << lane()) - 1;
    }

    /**
     * The first of a work-item's elements within its tile. Each subgroup takes consecutive ones, a row of one for each
     * lane at a time.
     */
    static int firstItem(int rows) {
        return subgroup() * (rows * LANES) + lane();
    }

    static <T> T shuffle(NumberType<T> type, T value, int lane) {
        long bits = type.bitsOf(value);
        return type.withBits(type.bytes() == Long.BYTES ? GPU.sub_group_shuffle(bits, lane & LANES - 1)
                : GPU.sub_group_shuffle((int) bits, lane & LANES - 1));
    }
}
