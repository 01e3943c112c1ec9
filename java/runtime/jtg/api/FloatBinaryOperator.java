package jtg.api;

/**
 * Represents an operation on two {@code float} operands, as {@link java.util.function.DoubleBinaryOperator} does for
 * {@code double}.
 */
@FunctionalInterface
public interface FloatBinaryOperator {
    /** Returns the result for two operands. */
    float applyAsFloat(float left, float right);
}
