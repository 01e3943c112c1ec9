package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface LongUnaryOperator {
    long applyAsLong(long operand);

    default LongUnaryOperator compose(LongUnaryOperator first) {
        Objects.requireNonNull(first);
        return x -> applyAsLong(first.applyAsLong(x));
    }

    default LongUnaryOperator andThen(LongUnaryOperator second) {
        Objects.requireNonNull(second);
        return x -> second.applyAsLong(applyAsLong(x));
    }

    static LongUnaryOperator identity() {
        return x -> x;
    }
}
