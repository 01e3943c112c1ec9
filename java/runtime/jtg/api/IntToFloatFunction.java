package jtg.api;

/** The {@code float} form of {@link java.util.function.IntToDoubleFunction}. */
@FunctionalInterface
public interface IntToFloatFunction {
    /** Gives the result for a value. */
    float applyAsFloat(int value);
}
