package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface Function<T, R> {
    R apply(T argument);

    default <S> Function<S, R> compose(Function<S, T> first) {
        Objects.requireNonNull(first);
        return x -> apply(first.apply(x));
    }

    default <S> Function<T, S> andThen(Function<R, S> second) {
        Objects.requireNonNull(second);
        return x -> second.apply(apply(x));
    }

    static <T> Function<T, T> identity() {
        return x -> x;
    }
}
