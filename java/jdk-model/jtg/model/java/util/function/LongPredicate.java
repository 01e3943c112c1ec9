package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface LongPredicate {
    boolean test(long value);

    default LongPredicate and(LongPredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) && second.test(x);
    }

    default LongPredicate or(LongPredicate second) {
        Objects.requireNonNull(second);
        return x -> test(x) || second.test(x);
    }

    default LongPredicate negate() {
        return x -> !test(x);
    }
}
