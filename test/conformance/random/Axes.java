package random;

import static random.Code.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import random.Frame.Grid;

/** Gives a {@link Draft} its coordinates, from ids of their own or from a flat one, and makes grids for them. */
final class Axes {
    record Axis(String id, String size) {}

    private final Dice dice;
    /** For each dimension of the grid, the axes that share it, slowest first. */
    private final List<List<Axis>> dimensions = new ArrayList<>();
    private final boolean guarded;
    /** The sizes that the kernel asks the grid for, which are not parameters. */
    private final List<String> queried = new ArrayList<>();

    /** The axes come slowest first, as an array's do. */
    Axes(Dice dice, List<Axis> axes, List<String> freeSizes) {
        this.dice = dice;
        guarded = dice.percent(55);
        int split = dice.percent(30) ? 0 : axes.size() == 3 && dice.percent(20) ? dice.between(1, 2) : -1;
        if (split < 0) {
            axes.forEach(axis -> dimensions.add(0, List.of(axis)));
        } else {
            dimensions.add(axes.subList(split, axes.size()));
            dimensions.addAll(split > 0 ? List.of(axes.subList(0, split)) : List.of());
        }
        if (dice.percent(30)) {
            List<List<Axis>> shuffled = dice.shuffled(dimensions);
            dimensions.clear();
            dimensions.addAll(shuffled);
        }
        if (!guarded && dice.percent(25)) {
            dimensions.stream().filter(shared -> shared.size() == 1).map(shared -> shared.get(0).size())
                    .filter(freeSizes::contains).distinct().forEach(queried::add);
        }
    }

    boolean queries(String size) {
        return queried.contains(size);
    }

    /** The flat id, if it numbers the points of these axes in this order; otherwise null. */
    String flatId(List<Axis> axes) {
        return axes.size() > 1 && dimensions.contains(axes) ? "id" + dimensions.indexOf(axes) : null;
    }

    String items() {
        return product(dimensions.stream().flatMap(List::stream).toList());
    }

    /** The shrinker leaves all this alone, since it keeps each work-item to its own elements. */
    Code around(Code body) {
        List<String> lines = new ArrayList<>();
        for (String size : queried) {
            int d = IntStream.range(0, dimensions.size()).filter(i -> product(dimensions.get(i)).equals(size))
                    .findFirst().orElseThrow();
            lines.add("int " + size + " = GPU.get_global_size(" + d + ");\n");
        }
        List<String> inside = new ArrayList<>();
        for (int d = 0; d < dimensions.size(); d++) {
            List<Axis> axes = dimensions.get(d);
            String id = axes.size() == 1 ? axes.get(0).id() : "id" + d;
            lines.add("int " + id + " = GPU.get_global_id(" + d + ");\n");
            lines.add(axes.size() == 1 ? "" : "int " + coordinates(id, axes) + ";\n");
            inside.add(dice.percent(60) ? id + " < " + product(axes) : axes.get(0).id() + " < " + axes.get(0).size());
        }
        if (!guarded) {
            return text(lines, body);
        }
        return dice.percent(50)
                ? text(lines, "if (", String.join(" && ", inside), ") {\n", body, "}\n")
                : text(lines, "if (", String.join(" || ", inside).replace("<", ">="), ") {\nreturn;\n}\n", body);
    }

    Grid grid(Map<String, Integer> sizes, boolean round) {
        int[] active = dimensions.stream().mapToInt(axes -> (int) Formula.valueOf(product(axes), sizes)).toArray();
        int[] global = active.clone();
        for (int d = 0; d < global.length; d++) {
            int row = active[d] / (int) Formula.valueOf(dimensions.get(d).get(0).size(), sizes);
            if (guarded) {
                global[d] += round ? dice.of(0, 0, 16 * Math.min(row, 64))
                        : dice.of(0, 0, 1, row, Math.floorMod(-active[d], 32));
            }
            // A grid may also stop short of the arrays.
            if (!round && queried.isEmpty() && dice.percent(8)) {
                global[d] = Math.max(1, active[d] - dice.of(1, 3, row));
            }
        }
        int[] local = dice.percent(10)
                ? Arrays.stream(global).map(size -> size % 4 == 0 ? 4 : 1).toArray()
                : new int[0];
        return new Grid(global, local, global, sizes);
    }

    private String coordinates(String id, List<Axis> axes) {
        String spelling = axes.size() == 2
                ? dice.of("@0 = ID / #1, @1 = ID % #1", "@1 = ID % #1, @0 = ID / #1", "@0 = ID / #1, @1 = ID - @0 * #1",
                        "@1 = ID % #1, @0 = (ID - @1) / #1", "@0 = Math.floorDiv(ID, #1), @1 = Math.floorMod(ID, #1)")
                : dice.of("@2 = ID % #2, @1 = ID / #2 % #1, @0 = ID / (#2 * #1)",
                        "@2 = ID % #2, @1 = ID / #2 % #1, @0 = ID / #2 / #1",
                        "@0 = ID / (#1 * #2), @1 = ID % (#1 * #2) / #2, @2 = ID % #2",
                        "@0 = ID / (#1 * #2), rest = ID - @0 * #1 * #2, @1 = rest / #2, @2 = rest - @1 * #2");
        for (int i = 0; i < axes.size(); i++) {
            spelling = spelling.replace("@" + i, axes.get(i).id()).replace("#" + i, axes.get(i).size());
        }
        return spelling.replace("ID", id);
    }

    static String product(List<Axis> axes) {
        return String.join(" * ", axes.stream().map(Axis::size).toList());
    }
}
