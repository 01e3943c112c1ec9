package jtg.api;

/** The {@code float} form of {@link java.util.function.DoubleBinaryOperator}. */
@FunctionalInterface
public interface FloatBinaryOperator {
    /** Gives the result for two operands. */
    float applyAsFloat(float left, float right);
}
