package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface IntPredicate {
    boolean test(int value);

    default IntPredicate and(IntPredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) && second.test(x);
    }

    default IntPredicate or(IntPredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) || second.test(x);
    }

    default IntPredicate negate() {
        return x -> !test(x);
    }
}
