package random;

import java.util.List;
import java.util.function.Consumer;

/** Gives even seeds to {@link Shapes}, and odd ones to the kernels that have schedules. */
final class Families {
    private record Family(String name, Consumer<Draft> writer) {}

    private static final Family ROWS = new Family("alongRows", RowLoops::rows);
    private static final Family PRODUCT = new Family("product", Products::matrices);
    private static final Family STENCIL = new Family("stencil", Stencils::write);
    /** They take turns, so that a short run has them all. */
    private static final List<Family> TURNS = List.of(ROWS, PRODUCT, STENCIL,
            new Family("atomics", Atomics::write),
            new Family("permutation", Permutations::write),
            new Family("downColumns", RowLoops::columns),
            new Family("interleaved", Maps::interleaved),
            new Family("convolution", Products::convolution),
            new Family("gather", Maps::gathers),
            new Family("passes", RowLoops::passes),
            PRODUCT, STENCIL, ROWS);

    private Families() {}

    /** Its launches have yet to be rehearsed. */
    static Case generate(long seed) {
        if (seed % 2 == 0) {
            return Shapes.generate(seed);
        }
        Family family = TURNS.get((int) (seed / 2 % TURNS.size()));
        return Draft.kernel("Seed" + seed, family.name(), new Dice(seed), family.writer());
    }
}
