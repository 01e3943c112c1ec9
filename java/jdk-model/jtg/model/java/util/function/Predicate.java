package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface Predicate<T> {
    boolean test(T value);

    default Predicate<T> and(Predicate<T> second) {
        Objects.requireNonNull(second);
        return x -> test(x) && second.test(x);
    }

    default Predicate<T> or(Predicate<T> second) {
        Objects.requireNonNull(second);
        return x -> test(x) || second.test(x);
    }

    default Predicate<T> negate() {
        return x -> !test(x);
    }
}
