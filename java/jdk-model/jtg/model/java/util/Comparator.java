package jtg.model.java.util;

import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface Comparator<T> {
    int compare(T left, T right);

    default Comparator<T> thenComparing(Comparator<T> second) {
        Objects.requireNonNull(second);
        return (x, y) -> {
            int order = compare(x, y);
            return order == 0 ? second.compare(x, y) : order;
        };
    }

    static <T> Comparator<T> comparingInt(ToIntFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Integer.compare(key.applyAsInt(x), key.applyAsInt(y));
    }

    static <T> Comparator<T> comparingLong(ToLongFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Long.compare(key.applyAsLong(x), key.applyAsLong(y));
    }

    static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Double.compare(key.applyAsDouble(x), key.applyAsDouble(y));
    }
}
