package jtg.internal.device;

/** Elements that are in memory. */
public interface Column<T> extends Source<T> {
    void set(int index, T value);

    /** The numbers in an array or a buffer, from {@code first} on. Storing null changes nothing. */
    record Numbers<T>(NumberType<T> type, Object data, int first) implements Column<T> {
        @Override
        public T at(int index) {
            return type.get(data, first + index);
        }

        @Override
        public long fetch(int index) {
            return type.bitsOf(at(index));
        }

        @Override
        public T at(int index, long fetched) {
            return type.withBits(fetched);
        }

        @Override
        public void set(int index, T value) {
            if (value != null) {
                type.set(data, first + index, value);
            }
        }
    }

    /** The partial results of a reduction, each as a few of the longs in an array or a buffer. */
    record Partials<A>(Monoid<A> monoid, Object data) implements Column<A> {
        @Override
        public A at(int index) {
            return monoid.load(new Numbers<>(NumberType.LONGS, data, index * monoid.words()));
        }

        @Override
        public void set(int index, A value) {
            monoid.store(new Numbers<>(NumberType.LONGS, data, index * monoid.words()), value);
        }
    }
}
