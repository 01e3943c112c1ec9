package jtg.internal.device;

import java.util.function.BinaryOperator;

/** An associative operation, and how its results are kept in memory. */
public interface Monoid<A> {
    /** The result for no elements, which may be null. */
    A none();

    A combine(A left, A right);

    int words();

    A load(Column<Long> words);

    void store(Column<Long> words, A value);

    /** A sum, which wraps. The low half of one of ints is their sum as an {@code int}. */
    record Sum() implements Monoid<Long> {
        @Override
        public Long none() {
            return 0L;
        }

        @Override
        public Long combine(Long left, Long right) {
            return left + right;
        }

        @Override
        public int words() {
            return 1;
        }

        @Override
        public Long load(Column<Long> words) {
            return words.at(0);
        }

        @Override
        public void store(Column<Long> words, Long value) {
            words.set(0, value);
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
