package jtg.internal.device;

import java.util.function.Function;
import java.util.function.Predicate;

/** The elements of a stream, or of a window of one, which can be computed in any order. */
public interface Source<T> {
    /** Null if a filter has dropped the element. A task asks for each index once, since a lambda may have effects. */
    T at(int index);

    /** Each index itself. */
    record Indices() implements Source<Integer> {
        @Override
        public Integer at(int index) {
            return index;
        }
    }

    /** The numbers from one on. */
    record IntRange(int first) implements Source<Integer> {
        @Override
        public Integer at(int index) {
            return first + index;
        }
    }

    /** The numbers from one on. */
    record LongRange(long first) implements Source<Long> {
        @Override
        public Long at(int index) {
            return first + index;
        }
    }

    /** One value at every index. */
    record Repeated<T>(T value) implements Source<T> {
        @Override
        public T at(int index) {
            return value;
        }
    }

    /** A function of each element. */
    record Mapped<T, R>(Source<T> source, Function<T, R> function) implements Source<R> {
        @Override
        public R at(int index) {
            T value = source.at(index);
            return value == null ? null : function.apply(value);
        }
    }

    /** The elements that pass a test. */
    record Filtered<T>(Source<T> source, Predicate<T> test) implements Source<T> {
        @Override
        public T at(int index) {
            T value = source.at(index);
            return value != null && test.test(value) ? value : null;
        }
    }

    /** With a value in front of the first element. */
    record Seeded<T>(Source<T> source, Monoid<T> monoid, T seed) implements Source<T> {
        @Override
        public T at(int index) {
            T value = source.at(index);
            return index == 0 ? monoid.combine(seed, value) : value;
        }
    }

    /** The bits of each element, with its index. */
    record Numbered<T>(Source<T> source, NumberType<T> type) implements Source<Monoid.Found> {
        @Override
        public Monoid.Found at(int index) {
            T value = source.at(index);
            return value == null ? null : new Monoid.Found(index, type.bitsOf(value));
        }
    }
}
