package jtg.internal.device;

import java.util.function.BinaryOperator;
import jtg.api.GPU;
import jtg.api.annotations.GPUUnchecked;
import jtg.api.annotations.GPUWorkGroupSize;

/** The tasks of scans, filters and sorts in which each work-item takes {@code span} consecutive elements. */
public final class Chunks {
    /** The values of one digit of a radix sort. */
    public static final int DIGITS = 256;

    private Chunks() {}

    /**
     * One of the two rounds of a scan. The first scans chunk 0, and leaves the total of each chunk but the last. The
     * second takes the scan of those totals, and scans the other chunks.
     */
    public record Scan<T>(Column<T> column, int count, int span, BinaryOperator<T> operator, Column<T> totals,
            int round) implements Runnable {
        @Override
        @GPUWorkGroupSize(x = 1)
        public void run() {
            int chunk = GPU.get_global_id(0) + round;
            int first = chunk * span;
            int end = first + Math.min(span, count - first);
            T total = round == 0 ? column.at(first) : operator.apply(totals.at(chunk - 1), column.at(first));
            if (round == 0 && chunk > 0) {
                for (int index = first + 1; index < end; index++) {
                    total = operator.apply(total, column.at(index));
                }
            } else {
                column.set(first, total);
                for (int index = first + 1; index < end; index++) {
                    total = operator.apply(total, column.at(index));
                    column.set(index, total);
                }
            }
            if (round == 0) {
                totals.set(chunk, total);
            }
        }
    }

    /** Moves the elements that are left of each chunk to its start, and counts them. */
    public record Keep<T>(Source<T> source, int count, int span, Column<T> kept, Column<Integer> counts)
            implements Runnable {
        @Override
        @GPUWorkGroupSize(x = 1)
        public void run() {
            int first = GPU.get_global_id(0) * span;
            int length = Math.min(span, count - first);
            int next = first;
            for (int k = 0; k < length; k++) {
                T value = source.at(first + k);
                if (value != null) {
                    kept.set(next++, value);
                }
            }
            counts.set(GPU.get_global_id(0), next - first);
        }
    }

    /** Joins what {@link Keep} has left. {@code ends} is the scan of its counts. */
    public record Join<T>(Column<T> kept, int span, Column<Integer> ends, Column<T> target) implements Runnable {
        @Override
        @GPUWorkGroupSize(x = 1)
        public void run() {
            int chunk = GPU.get_global_id(0);
            int start = chunk == 0 ? 0 : ends.at(chunk - 1);
            int length = ends.at(chunk) - start;
            for (int k = 0; k < length; k++) {
                target.set(start + k, kept.at(chunk * span + k));
            }
        }
    }

    /** Counts each digit in each chunk. The counts are ordered by digit, and then by chunk. */
    public record CountDigits<T>(Column.Numbers<T> keys, int count, int span, int shift, Column<Integer> counts)
            implements Runnable {
        @Override
        @GPUUnchecked
        @GPUWorkGroupSize(x = 1)
        public void run() {
            int first = GPU.get_global_id(0) * span;
            int length = Math.min(span, count - first);
            int[] own = new int[DIGITS];
            for (int k = 0; k < length; k++) {
                own[keys.type().digitOf(keys.at(first + k), shift)]++;
            }
            for (int digit = 0; digit < DIGITS; digit++) {
                counts.set(digit * GPU.get_global_size(0) + GPU.get_global_id(0), own[digit]);
            }
        }
    }

    /** Moves each key to its place by one digit. {@code ends} is the scan of the counts. */
    public record Distribute<T>(Column.Numbers<T> keys, int count, int span, int shift, Column<Integer> ends,
            Column<T> target) implements Runnable {
        @Override
        @GPUUnchecked
        @GPUWorkGroupSize(x = 1)
        public void run() {
            int first = GPU.get_global_id(0) * span;
            int length = Math.min(span, count - first);
            int[] next = new int[DIGITS];
            for (int digit = 0; digit < DIGITS; digit++) {
                int position = digit * GPU.get_global_size(0) + GPU.get_global_id(0);
                next[digit] = position == 0 ? 0 : ends.at(position - 1);
            }
            for (int k = 0; k < length; k++) {
                T key = keys.at(first + k);
                // Another thread of the JVM may have changed the keys since they were counted.
                target.set(Math.min(next[keys.type().digitOf(key, shift)]++, count - 1), key);
            }
        }
    }
}
