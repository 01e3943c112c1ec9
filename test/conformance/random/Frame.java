package random;

import static random.Code.text;
import static random.Type.INT;

import java.util.Map;
import java.util.function.Supplier;
import random.Parameters.Kind;

/**
 * Makes the ids and the guard around a kernel's body, and grids to go with them. The shrinker leaves
 * them alone, since they keep each work-item to its own elements.
 */
final class Frame {
    /** {@code active} is the part of the grid that passes the guard. */
    record Grid(int[] global, int[] local, int[] active, Map<String, Integer> sizes) {}

    private static final int[] NONE = {};

    private final Dice dice;
    private final Scope scope;
    private final Parameters parameters;
    private Supplier<Grid> grids;
    private String slot = "i";
    /** How many elements of an array each work-item owns. */
    int stride = 1;

    Frame(Dice dice, Scope scope, Parameters parameters) {
        this.dice = dice;
        this.scope = scope;
        this.parameters = parameters;
    }

    Grid grid() {
        return grids.get();
    }

    /** The index of one of the work-item's own elements. */
    String element(int k) {
        return stride == 1 ? slot : "%d * (%s) + %d".formatted(stride, slot, k);
    }

    Code line(Supplier<Code> body) {
        boolean guarded = dice.percent(60);
        scope.boundedInt("i", parameters.add(Kind.SIZE, INT, "n"));
        grids = () -> {
            int n = dice.of(1, 3, 16, 17, 31, 64, 67, 100, 129);
            int global = guarded ? n + dice.of(0, 0, 1, 29) : n;
            int[] local = global % 4 == 0 && dice.percent(30) ? new int[] {4} : NONE;
            return new Grid(new int[] {global}, local, new int[] {n}, Map.of("n", n));
        };
        return text("int i = GPU.get_global_id(0);\n", guard(guarded, "i < n", "i >= n", body));
    }

    Code plane(Supplier<Code> body) {
        boolean guarded = dice.percent(60);
        int axis = dice.percent(25) ? 1 : 0;
        boolean deep = dice.percent(20);
        slot = deep ? "(z * height + y) * width + x" : "y * width + x";
        scope.boundedInt("x", "y", parameters.add(Kind.SIZE, INT, "width"), parameters.add(Kind.SIZE, INT, "height"));
        if (deep) {
            scope.boundedInt("z");
        }
        grids = () -> {
            int width = dice.of(1, 3, 4, 8, 13, 16, 36);
            int height = dice.of(1, 2, 7, 8, 9, 17);
            int[] active = deep ? new int[] {0, 0, dice.between(1, 2)} : new int[2];
            active[axis] = width;
            active[1 - axis] = height;
            int[] global = active.clone();
            for (int d = 0; guarded && d < 2; d++) {
                global[d] += dice.of(0, 0, 1, 4);
            }
            return new Grid(global, NONE, active, Map.of("width", width, "height", height));
        };
        return text("int x = GPU.get_global_id(", axis, "), y = GPU.get_global_id(", 1 - axis, ")",
                deep ? ", z = GPU.get_global_id(2)" : "", ";\n",
                guard(guarded, "x < width && y < height", "x >= width || y >= height", body));
    }

    /** The ids of a kernel with barriers, which has no guard. */
    Code groups() {
        scope.mayReturn = false;
        scope.boundedInt("i", "lane", "lanes");
        grids = () -> {
            int size = dice.of(1, 2, 5, 8, 13, 33);
            int[] global = {size * dice.of(1, 1, 2, 3)};
            return new Grid(global, new int[] {size}, global, Map.of());
        };
        return text("int i = GPU.get_global_id(0), lane = GPU.get_local_id(0), lanes = GPU.get_local_size(0);\n");
    }

    private Code guard(boolean guarded, String inside, String outside, Supplier<Code> body) {
        if (!guarded) {
            return body.get();
        }
        return dice.percent(50)
                ? text("if (", inside, ") {\n", body.get(), "}\n")
                : text("if (", outside, ") {\nreturn;\n}\n", body.get());
    }
}
