package jtg.spark.batch;

import java.util.List;

/** A chain, because the compiler knows the class of each of its links, and not that of each element of a list. */
public record Inputs(Input first, Inputs rest) {
    public static Inputs of(List<? extends Input> inputs) {
        return inputs.isEmpty() ? null : new Inputs(inputs.get(0), of(inputs.subList(1, inputs.size())));
    }

    public Object get(int parameter, int row) {
        return parameter == 0 ? first.get(row) : rest.get(parameter - 1, row);
    }
}
