package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface BiFunction<T, U, R> {
    R apply(T left, U right);

    default <S> BiFunction<T, U, S> andThen(Function<R, S> second) {
        Objects.requireNonNull(second);
        return (x, y) -> second.apply(apply(x, y));
    }
}
