package jtg.internal.device;

import jtg.api.GPU;
import jtg.api.annotations.GPUAssumeUniform;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUUnchecked;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.runtime.GpuBuffer;

/**
 * A radix sort that reads and writes the keys once for each digit. See Adinets and Merrill, "Onesweep: a faster least
 * significant digit radix sort for GPUs" (2022). A group has a work-item for each value of a digit.
 *
 * <p>The states start as zeros. Each pass has a row of {@link Chunks#DIGITS} counts, and after those a count of the
 * tiles that have started. Then each tile has a row, whose words say in their upper halves what their lower ones are.
 */
public final class Sweeps {
    private static final int DIGITS = Chunks.DIGITS;
    private static final int KEY_BYTES_OF_ITEM = 96;
    private static final int MOST_PASSES = Long.BYTES;
    private static final int TICKETS = MOST_PASSES * DIGITS;
    private static final int TILE_STATES = TICKETS + DIGITS;

    /** A pass's local array: the tile's keys, where each digit's go, a total for each subgroup, and the ticket. */
    private static final int TARGETS = KEY_BYTES_OF_ITEM / Integer.BYTES * Group.SIZE;
    private static final int TOTALS = TARGETS + DIGITS;
    private static final int TICKET = TOTALS + Group.SUBGROUPS;
    public static final int LOCAL_WORDS = TICKET + 1;
    /** So many keys of each work-item are loaded at once while they are counted. */
    private static final int COUNTED_ROWS = 8;

    private Sweeps() {}

    public static int tileLength(NumberType<?> type) {
        return KEY_BYTES_OF_ITEM / type.bytes() * Group.SIZE;
    }

    public static int statesFor(int tiles) {
        return TILE_STATES + tiles * DIGITS;
    }

    /** Counts the values of every digit. */
    public record Count<T>(Column.Numbers<T> keys, int count, GpuBuffer<?> states) {
        @GPUUnchecked
        @GPUWorkGroupSize(x = Group.SIZE)
        void run(@GPULocal int[] counts) {
            NumberType<T> type = keys.type();
            int batch = COUNTED_ROWS * Group.SIZE;
            int batches = (count - 1) / batch + 1;
            for (int next = GPU.get_group_id(0); next < batches; next += GPU.get_num_groups(0)) {
                int first = next * batch + Group.rank();
                int left = count - first;
                long[] items = new long[COUNTED_ROWS];
                for (int row = 0; row < COUNTED_ROWS; row++) {
                    items[row] = type.bitsOf(keys.at(first + Math.min(row * Group.SIZE, left - 1)));
                }
                for (int row = 0; row < COUNTED_ROWS; row++) {
                    for (int pass = 0; pass < type.bytes() && row * Group.SIZE < left; pass++) {
                        int digit = type.digitOf(type.withBits(items[row]), pass * Byte.SIZE);
                        GPU.atomic_add(counts, pass * DIGITS + digit, 1);
                    }
                }
            }
            Group.barrier();
            for (int pass = 0; pass < type.bytes(); pass++) {
                int digit = pass * DIGITS + Group.rank();
                GPU.atomic_add((long[]) NumberType.arrayOf(states), digit, (long) counts[digit]);
            }
        }
    }

    /** Moves the keys to their places by one digit, and keeps the order of those that share it. */
    public record Pass<T>(Column.Numbers<T> keys, int count, int pass, Column<T> target, GpuBuffer<?> states) {
        @GPUUnchecked
        @GPUAssumeUniform
        @GPUWorkGroupSize(x = Group.SIZE)
        void run(@GPULocal int[] local) {
            NumberType<T> type = keys.type();
            int rows = KEY_BYTES_OF_ITEM / type.bytes();
            if (Group.rank() == 0) {
                local[TICKET] = (int) GPU.atomic_add(words(), TICKETS + pass, 1L);
            }
            Group.barrier();
            int tile = local[TICKET];
            int length = count - tile * tileLength(type);
            int first = Group.firstItem(rows);
            // What lies past the end gets the highest digit, and so stays behind all keys.
            long[] items = new long[rows];
            for (int row = 0; row < rows; row++) {
                int index = first + row * Group.LANES;
                items[row] = index < length ? type.bitsOf(keys.at(count - length + index)) : type.highestBits();
            }
            int[] places = new int[rows];
            for (int row = 0; row < rows; row++) {
                places[row] = rankInSubgroup(digitOf(items[row]), local);
            }
            Group.barrier();

            int own = 0;
            for (int subgroup = 0; subgroup < Group.SUBGROUPS; subgroup++) {
                own += local[subgroup * DIGITS + Group.rank()];
            }
            if (tile > 0) {
                publish(tile, 1, own);
            }
            int start = sumBefore(own, local);
            for (int subgroup = 0, next = start; subgroup < Group.SUBGROUPS; subgroup++) {
                next += GPU.atomic_xchg(local, subgroup * DIGITS + Group.rank(), next);
            }
            Group.barrier();
            for (int row = 0; row < rows; row++) {
                places[row] += local[Group.subgroup() * DIGITS + digitOf(items[row])];
            }
            Group.barrier();
            for (int row = 0; row < rows; row++) {
                local[places[row]] = (int) items[row];
                if (type.bytes() == Long.BYTES) {
                    local[places[row] + tileLength(type)] = (int) (items[row] >>> 32);
                }
            }

            int before = tile == 0 ? sumBefore((int) GPU.atomic_or(words(), pass * DIGITS + Group.rank(), 0L), local)
                    : lookBack(tile);
            publish(tile, 2, before + own);
            local[TARGETS + Group.rank()] = before - start;
            Group.barrier();
            for (int row = 0; row < rows; row++) {
                int place = row * Group.SIZE + Group.rank();
                long bits = type.bytes() == Long.BYTES ? GPU.upsample(local[place + tileLength(type)], local[place])
                        : local[place];
                if (place < length) {
                    target.set(local[TARGETS + digitOf(bits)] + place, type.withBits(bits));
                }
            }
        }

        private long[] words() {
            return (long[]) NumberType.arrayOf(states);
        }

        private int digitOf(long bits) {
            return keys.type().digitOf(keys.type().withBits(bits), pass * Byte.SIZE);
        }

        /** How many of the subgroup's keys so far have this digit. The last lane that has it counts for all. */
        @GPUUnchecked
        private static int rankInSubgroup(int digit, int[] counts) {
            int alike = -1;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                boolean isSet = (digit & 1 << bit) != 0;
                int lanes = GPU.sub_group_ballot(isSet);
                alike &= isSet ? lanes : ~lanes;
            }
            int last = Group.LANES - 1 - Integer.numberOfLeadingZeros(alike);
            int earlier = Integer.bitCount(alike & Group.earlierLanes());
            int counter = Group.subgroup() * DIGITS + digit;
            int before = Group.lane() == last ? GPU.atomic_add(counts, counter, earlier + 1) : 0;
            return GPU.sub_group_shuffle(before, last & Group.LANES - 1) + earlier;
        }

        /** The sum of the value over the ranks before this one. */
        @GPUUnchecked
        private static int sumBefore(int value, int[] local) {
            int sum = GPU.sub_group_scan_inclusive_add(value);
            if (Group.lane() == Group.LANES - 1) {
                local[TOTALS + Group.subgroup()] = sum;
            }
            Group.barrier();
            for (int subgroup = 0; subgroup < Group.SUBGROUPS - 1; subgroup++) {
                sum += subgroup < Group.subgroup() ? local[TOTALS + subgroup] : 0;
            }
            return sum - value;
        }

        /** The kind is 1 for a tile's own count, and 2 for where its keys end. Later passes have higher kinds. */
        @GPUUnchecked
        private void publish(int tile, int kind, int value) {
            GPU.atomic_xchg(words(), TILE_STATES + tile * DIGITS + Group.rank(), GPU.upsample(2 * pass + kind, value));
        }

        /** Where the tile's keys with this work-item's digit start. See {@link LookBack}. */
        @GPUUnchecked
        private int lookBack(int tile) {
            int sum = 0;
            int kind;
            do {
                long word = GPU.atomic_or(words(), TILE_STATES + (tile - 1) * DIGITS + Group.rank(), 0L);
                kind = (int) (word >>> 32) - 2 * pass;
                sum += kind > 0 ? (int) word : 0;
                tile -= kind > 0 ? 1 : 0;
            } while (kind < 2);
            return sum;
        }
    }
}
