package jtg.internal.device;

import java.util.function.Function;
import java.util.function.Predicate;

/** The elements of a stream, or of a window of one, which can be computed in any order. */
public interface Source<T> {
    /** Null if a filter has dropped the element. A task asks for each index once, since a lambda may have effects. */
    T at(int index);

    /** What it reads from memory for an element. That has no effect, so a task may start many reads at once. */
    default long fetch(int index) {
        return 0;
    }

    /** The same as {@link #at(int)}, given what {@link #fetch} has read. */
    default T at(int index, long fetched) {
        return at(index);
    }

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

    /** A step of a pipeline, which takes each element that its source has. */
    interface Stage<T, R> extends Source<R> {
        Source<T> source();

        R apply(T value);

        @Override
        default R at(int index) {
            return at(index, fetch(index));
        }

        @Override
        default long fetch(int index) {
            return source().fetch(index);
        }

        @Override
        default R at(int index, long fetched) {
            T value = source().at(index, fetched);
            return value == null ? null : apply(value);
        }
    }

    /** A function of each element. */
    record Mapped<T, R>(Source<T> source, Function<T, R> function) implements Stage<T, R> {
        @Override
        public R apply(T value) {
            return function.apply(value);
        }
    }

    /** The elements that pass a test. */
    record Filtered<T>(Source<T> source, Predicate<T> test) implements Stage<T, T> {
        @Override
        public T apply(T value) {
            return test.test(value) ? value : null;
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
