package jtg.internal.device;

import java.util.function.BinaryOperator;

/** The count, the sum, the least and the greatest of some numbers. */
public record Summary<S, T>(long count, S sum, T min, T max) {
    /** Combines them. {@code lowest} and {@code highest} are the ends of the type's range. */
    public record Merging<S, T>(Monoid<S> adding, NumberType<T> type, BinaryOperator<T> min, BinaryOperator<T> max,
            T lowest, T highest) implements Monoid<Summary<S, T>> {
        @Override
        public Summary<S, T> none() {
            return new Summary<>(0, adding.none(), highest, lowest);
        }

        @Override
        public Summary<S, T> combine(Summary<S, T> left, Summary<S, T> right) {
            return new Summary<>(left.count + right.count, adding.combine(left.sum, right.sum),
                    min.apply(left.min, right.min), max.apply(left.max, right.max));
        }

        @Override
        public boolean rounds() {
            return adding.rounds();
        }

        @Override
        public int words() {
            return adding.words() + 3;
        }

        @Override
        public Summary<S, T> load(Column<Long> words) {
            int next = adding.words();
            return new Summary<>(words.at(next), adding.load(words), type.withBits(words.at(next + 1)),
                    type.withBits(words.at(next + 2)));
        }

        @Override
        public void store(Column<Long> words, Summary<S, T> value) {
            int next = adding.words();
            adding.store(words, value.sum);
            words.set(next, value.count);
            words.set(next + 1, type.bitsOf(value.min));
            words.set(next + 2, type.bitsOf(value.max));
        }
    }
}
