package jtg.internal.device;

import java.util.function.BinaryOperator;

/** An associative operation, and how its results are kept in memory. */
public interface Monoid<A> {
    /** The result for no elements, which may be null. */
    A none();

    A combine(A left, A right);

    /** Whether its result depends on how the elements are grouped. */
    default boolean rounds() {
        return false;
    }

    int words();

    A load(Column<Long> words);

    void store(Column<Long> words, A value);

    /** Addition of integers. */
    record Sum<T>(NumberType<T> type, BinaryOperator<T> operator) implements Monoid<T> {
        public static final Sum<Integer> OF_INTS = new Sum<>(NumberType.INTS, Integer::sum);
        public static final Sum<Long> OF_LONGS = new Sum<>(NumberType.LONGS, Long::sum);

        @Override
        public T none() {
            return type.withBits(0);
        }

        @Override
        public T combine(T left, T right) {
            return operator.apply(left, right);
        }

        @Override
        public int words() {
            return 1;
        }

        @Override
        public T load(Column<Long> words) {
            return type.withBits(words.at(0));
        }

        @Override
        public void store(Column<Long> words, T value) {
            words.set(0, type.bitsOf(value));
        }
    }

    /** Any operator on numbers. Null stands for no elements. */
    record Operator<T>(NumberType<T> type, BinaryOperator<T> operator) implements Monoid<T> {
        @Override
        public T none() {
            return null;
        }

        @Override
        public T combine(T left, T right) {
            return left == null ? right : right == null ? left : operator.apply(left, right);
        }

        @Override
        public int words() {
            return 2;
        }

        @Override
        public T load(Column<Long> words) {
            T value = type.withBits(words.at(1));
            return words.at(0) == 0 ? null : value;
        }

        @Override
        public void store(Column<Long> words, T value) {
            words.set(0, value == null ? 0L : 1L);
            words.set(1, value == null ? 0L : type.bitsOf(value));
        }
    }

    /** An element's index and bits. */
    record Found(int index, long bits) {}

    /** The element with the lowest index. A window has none with the highest. */
    record First() implements Monoid<Found> {
        @Override
        public Found none() {
            return new Found(Integer.MAX_VALUE, 0);
        }

        @Override
        public Found combine(Found left, Found right) {
            return right.index < left.index ? right : left;
        }

        @Override
        public int words() {
            return 2;
        }

        @Override
        public Found load(Column<Long> words) {
            return new Found(words.at(0).intValue(), words.at(1));
        }

        @Override
        public void store(Column<Long> words, Found value) {
            words.set(0, (long) value.index);
            words.set(1, value.bits);
        }
    }
}
