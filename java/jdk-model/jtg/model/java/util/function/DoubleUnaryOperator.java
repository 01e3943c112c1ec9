package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface DoubleUnaryOperator {
    double applyAsDouble(double operand);

    default DoubleUnaryOperator compose(DoubleUnaryOperator first) {
        Objects.requireNonNull(first);
        return x -> applyAsDouble(first.applyAsDouble(x));
    }

    default DoubleUnaryOperator andThen(DoubleUnaryOperator second) {
        Objects.requireNonNull(second);
        return x -> second.applyAsDouble(applyAsDouble(x));
    }

    static DoubleUnaryOperator identity() {
        return x -> x;
    }
}
