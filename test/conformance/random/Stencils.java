package random;

import static random.Terms.apply;
import static random.Terms.literal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import random.Axes.Axis;

/** Stencils and filters in one to three dimensions, for the wide and tiled entry points. */
final class Stencils {
    /** What becomes of a neighbour beyond the edge. */
    private enum Edge {
        CLAMPED, WRAPPED, MIRRORED,
        /** It is left out. */
        TESTED,
        /** There is none, since work-items at the border do something else. */
        BORDER,
        /** There is none, since the input is larger. */
        PADDED
    }

    private final Draft draft;
    private final Dice dice;
    private final List<Axis> axes;
    private final Edge edge;
    /** How far a literal offset goes. */
    private final int reach;
    private final String radius;
    private final String beyond;
    private final Type type;
    private final Function<String, Code> image;

    private Stencils(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        Sizes sizes = draft.sizes;
        axes = switch (dice.of(1, 2, 2, 2, 3)) {
            case 1 -> List.of(new Axis("x", sizes.free("n", 5000)));
            case 2 -> List.of(new Axis("y", sizes.free("height", 150)), new Axis("x", sizes.free("width", 600)));
            default -> List.of(new Axis("z", sizes.free("depth", 20)), new Axis("y", sizes.free("height", 70)),
                    new Axis("x", sizes.free("width", 150)));
        };
        edge = dice.percent(20) ? Edge.CLAMPED : dice.of(Edge.values());
        reach = axes.size() == 1 ? dice.of(1, 2, 4, 9) : axes.size() == 2 ? dice.of(1, 1, 2) : 1;
        radius = dice.percent(25)
                ? sizes.derived("radius", "" + reach, "0", "1", axes.size() == 1 ? "40" : "2")
                : "" + reach;
        beyond = switch (edge) {
            case CLAMPED -> dice.of("Math.min(Math.max(@, 0), # - 1)", "Math.max(0, Math.min(# - 1, @))",
                    "(@ < 0 ? 0 : @ >= # ? # - 1 : @)");
            case WRAPPED -> dice.of("((@ + #) % #)", "Math.floorMod(@, #)", "((@ % # + #) % #)",
                    "(@ < 0 ? @ + # : @ >= # ? @ - # : @)");
            case MIRRORED -> "(# - 1 - Math.abs(# - 1 - Math.abs(@)))";
            case PADDED -> "(@ + " + radius + ")";
            case TESTED, BORDER -> "@";
        };
        if (edge == Edge.WRAPPED || edge == Edge.MIRRORED) {
            axes.forEach(axis -> sizes.atLeast(axis.size(), reach + 1));
        }
        draft.over(axes);
        type = draft.type();
        image = draft.source(type, axes.stream().map(this::inputSize).toList());
    }

    static void write(Draft draft) {
        new Stencils(draft).write();
    }

    private void write() {
        Code out = draft.output(draft.type(), axes);
        if (edge != Edge.BORDER) {
            filter(draft.body, out);
            return;
        }
        String border = String.join(" || ", axes.stream()
                .map(axis -> (radius.equals("1") && dice.percent(50) ? "%1$s == 0 || %1$s == %2$s - 1"
                        : "%1$s < %3$s || %1$s >= %2$s - %3$s").formatted(axis.id(), axis.size(), radius))
                .toList());
        if (dice.percent(50)) {
            draft.body.when(border, outer -> outer.add("return;"));
            filter(draft.body, out);
        } else {
            draft.body.when(border, outer -> outer.store(out, image.apply(draft.index(axes))),
                    inner -> filter(inner, out));
        }
    }

    private void filter(Block block, Code out) {
        Type computed = dice.percent(85) ? type.promoted() : dice.numeric().promoted();
        Fold fold = dice.percent(60)
                ? Fold.sum(dice, block.variable(literal(computed, 0)))
                : Fold.any(dice, block, computed);
        if (radius.equals("radius") || dice.percent(50)) {
            window(block, fold, computed);
        } else {
            star(block, fold, computed);
        }
        List<Code> results = new ArrayList<>(fold.results());
        if (dice.percent(30)) {
            results.add(draft.load(block, draft.type(), axes));
        }
        draft.mayCheck(block, axes);
        block.digress();
        block.store(out, block.terms.of(results));
    }

    /** Each neighbour is written out. */
    private void star(Block block, Fold fold, Type computed) {
        int taps = Integer.parseInt(draft.sizes.constant(dice.between(2, 7)));
        for (int tap = 0; tap < taps; tap++) {
            List<String> offsets = new ArrayList<>(Collections.nCopies(axes.size(), "0"));
            for (int moves = dice.of(1, 1, 2); moves > 0; moves--) {
                offsets.set(dice.between(0, axes.size() - 1), "" + dice.between(-reach, reach));
            }
            Code weight = literal(computed, tap + 1);
            String position = "" + tap;
            neighbour(block, offsets, (inner, value) -> fold.step().write(inner,
                    apply(inner.terms.as(computed, value), "*", weight), position));
        }
    }

    /** A loop for each axis, or for just one as in a separable filter. */
    private void window(Block block, Fold fold, Type computed) {
        List<Axis> moving = dice.percent(25) ? List.of(dice.of(axes)) : axes;
        moving.forEach(axis -> draft.sizes.constant(2 * reach + 1));
        List<Axis> tap = moving.stream()
                .map(axis -> new Axis("(d" + axis.id() + " + " + radius + ")", "(2 * " + radius + " + 1)")).toList();
        boolean counted = edge != Edge.TESTED && dice.percent(20);
        if (counted) {
            block.add("int tap = 0;");
        }
        List<String> offsets = axes.stream().map(axis -> moving.contains(axis) ? "d" + axis.id() : "0").toList();
        Consumer<Block> step = loop -> neighbour(loop, offsets, (inner, value) -> {
            List<Code> loads = new ArrayList<>(List.of(value));
            if (counted || dice.percent(55)) {
                loads.add(inner.let(draft.source(draft.type(), Draft.shapeOf(tap))
                        .apply(counted ? "tap" : draft.index(tap))));
            }
            fold.step().write(inner, inner.terms.of(computed, loads), tap.get(0).id());
            if (counted) {
                inner.add("tap++;");
            }
        });
        String offCentre = String.join(" || ", moving.stream().map(axis -> "d" + axis.id() + " != 0").toList());
        nest(block, moving, dice.percent(15) ? loop -> loop.when(offCentre, step) : step);
    }

    private void nest(Block block, List<Axis> moving, Consumer<Block> step) {
        if (moving.isEmpty()) {
            step.accept(block);
            return;
        }
        String counter = "d" + moving.get(0).id();
        block.loop(counter, "%1$s = -%2$s; %1$s <= %2$s; %1$s++".formatted(counter, radius),
                loop -> nest(loop, moving.subList(1, moving.size()), step));
    }

    private void neighbour(Block block, List<String> offsets, BiConsumer<Block, Code> use) {
        List<Axis> at = new ArrayList<>();
        List<String> inside = new ArrayList<>();
        for (int d = 0; d < axes.size(); d++) {
            Axis axis = axes.get(d);
            boolean moved = !offsets.get(d).equals("0");
            String near = moved ? ("(" + axis.id() + " + " + offsets.get(d) + ")").replace("+ -", "- ") : axis.id();
            at.add(new Axis(moved || edge == Edge.PADDED ? beyond.replace("@", near).replace("#", axis.size()) : near,
                    inputSize(axis)));
            if (moved && edge == Edge.TESTED) {
                inside.add(near + " >= 0 && " + near + " < " + axis.size());
            }
        }
        String index = beyond.equals("@") && dice.percent(40) ? fromCentre(offsets) : draft.index(at);
        String test = String.join(" && ", inside);
        if (inside.isEmpty()) {
            use.accept(block, block.let(image.apply(index)));
        } else if (dice.percent(50)) {
            block.when(test, inner -> use.accept(inner, inner.let(image.apply(index))));
        } else {
            use.accept(block, block.let(Code.value(type, "(", test, " ? ", image.apply(index), " : ",
                    literal(type, 0), ")")));
        }
    }

    /** Such as {@code id - width}. */
    private String fromCentre(List<String> offsets) {
        return draft.index(axes) + String.join("", IntStream.range(0, axes.size())
                .filter(d -> !offsets.get(d).equals("0"))
                .mapToObj(d -> " + " + offsets.get(d)
                        + (d + 1 < axes.size() ? " * " + Axes.product(axes.subList(d + 1, axes.size())) : ""))
                .toList()).replace("+ -", "- ");
    }

    private String inputSize(Axis axis) {
        return edge == Edge.PADDED ? "(" + axis.size() + " + 2 * " + radius + ")" : axis.size();
    }
}
