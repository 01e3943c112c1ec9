package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface IntUnaryOperator {
    int applyAsInt(int operand);

    default IntUnaryOperator compose(IntUnaryOperator first) {
        Objects.requireNonNull(first);
        return x -> applyAsInt(first.applyAsInt(x));
    }

    default IntUnaryOperator andThen(IntUnaryOperator second) {
        Objects.requireNonNull(second);
        return x -> second.applyAsInt(applyAsInt(x));
    }

    static IntUnaryOperator identity() {
        return x -> x;
    }
}
