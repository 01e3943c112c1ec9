package jtg.lib;

import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Sorting and searching within one work-item, for any type of element. They need no memory and no recursion. */
public final class Ordering {
    private Ordering() {}

    /** Assigns to an element. */
    public interface Setter<T> {
        /** Takes its index and its new value. */
        void set(int index, T value);
    }

    /** Shell's sort. Each gap is a little under half the last, and is odd, so that they share few factors. */
    public static <T> void sort(int start, int end, IntFunction<T> getter, Setter<T> setter, Comparator<T> order) {
        int gap = end - start;
        while (gap > 1) {
            gap = gap / 11 * 5 | 1;
            for (int next = start + gap; next < end; next++) {
                T value = getter.apply(next);
                int hole = next;
                while (hole - start >= gap) {
                    T earlier = getter.apply(hole - gap);
                    if (order.compare(earlier, value) <= 0) {
                        break;
                    }
                    setter.set(hole, earlier);
                    hole -= gap;
                }
                setter.set(hole, value);
            }
        }
    }

    /** As {@code Arrays.binarySearch}. {@code order} compares the element at an index with the key. */
    public static int search(int start, int end, IntUnaryOperator order) {
        while (start < end) {
            int probe = start + (end - 1 - start >> 1);
            int sign = order.applyAsInt(probe);
            if (sign == 0) {
                return probe;
            }
            start = sign < 0 ? probe + 1 : start;
            end = sign < 0 ? end : probe;
        }
        return ~start;
    }
}
