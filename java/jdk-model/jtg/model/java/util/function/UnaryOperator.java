package jtg.model.java.util.function;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface UnaryOperator<T> extends Function<T, T> {
    static <T> UnaryOperator<T> identity() {
        return x -> x;
    }
}
