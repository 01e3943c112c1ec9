package jtg.model.java.util.function;

import java.util.Objects;

/** Its lambdas stand for those that the JDK's methods of the same names make. */
public interface LongConsumer {
    void accept(long value);

    default LongConsumer andThen(LongConsumer second) {
        Objects.requireNonNull(second);
        return x -> {
            accept(x);
            second.accept(x);
        };
    }
}
