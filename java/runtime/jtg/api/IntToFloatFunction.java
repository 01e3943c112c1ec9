package jtg.api;

/**
 * Represents a function from {@code int} to {@code float}, as {@link java.util.function.IntToDoubleFunction} does for
 * {@code double}.
 */
@FunctionalInterface
public interface IntToFloatFunction {
    /** Returns the result for a value. */
    float applyAsFloat(int value);
}
