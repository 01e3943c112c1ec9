package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface DoublePredicate {
    boolean test(double value);

    default DoublePredicate and(DoublePredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) && second.test(x);
    }

    default DoublePredicate or(DoublePredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) || second.test(x);
    }

    default DoublePredicate negate() {
        return x -> !test(x);
    }
}
