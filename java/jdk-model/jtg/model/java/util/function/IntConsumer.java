package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface IntConsumer {
    void accept(int value);

    default IntConsumer andThen(IntConsumer second) {
        Objects.requireNonNull(second);
        return x -> {
            accept(x);
            second.accept(x);
        };
    }
}
