package random;

import static random.Type.INT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import random.Axes.Axis;
import random.Draft.Operand;
import random.Parameters.Kind;

/** Interleaved data, broadcasts and gathers, for the wide and tiled entry points. */
record Maps(Draft draft, Dice dice, List<Axis> axes) {
    /** Each work-item has a few neighbouring elements, such as a pixel's channels or a particle's fields. */
    static void interleaved(Draft draft) {
        Maps maps = over(draft);
        if (draft.dice.percent(35)) {
            maps.updateFields();
        } else {
            maps.convertChannels();
        }
    }

    static void gathers(Draft draft) {
        Maps maps = over(draft);
        Block body = draft.body;
        List<Code> loads = draft.dice.many(1, 3, maps::gathered);
        draft.mayCheck(body, maps.axes);
        body.digress();
        body.store(draft.output(draft.type(), maps.axes), body.terms.of(loads));
        if (draft.dice.percent(25)) {
            draft.mayCheck(body, maps.axes);
            body.store(draft.output(draft.type(), maps.axes), body.terms.of(loads));
        }
    }

    private static Maps over(Draft draft) {
        Sizes sizes = draft.sizes;
        List<Axis> axes = draft.dice.percent(45) ? List.of(new Axis("x", sizes.free("n", 9000)))
                : List.of(new Axis("y", sizes.free("height", 150)), new Axis("x", sizes.free("width", 600)));
        draft.over(axes);
        return new Maps(draft, draft.dice, axes);
    }

    private void convertChannels() {
        Block body = draft.body;
        int from = dice.of(1, 2, 3, 3, 4, 5, 8);
        int to = dice.of(1, 1, 2, 3, 4, from);
        Function<String, Code> source = draft.source(draft.type(), Draft.shapeOf(field("0", from)));
        List<Code> loads = new ArrayList<>();
        for (int channel = 0; channel < from; channel++) {
            if (loads.isEmpty() || dice.percent(85)) {
                loads.add(body.let(source.apply(draft.index(field("" + channel, from)))));
            }
        }
        draft.mayCheck(body, axes);
        body.digress();
        boolean planar = dice.percent(20);
        Operand out = draft.array(Kind.OWNED, "out", draft.type(), Draft.shapeOf(field("0", to)));
        for (int channel = 0; channel < to; channel++) {
            List<Axis> at = field("" + channel, to);
            if (planar) {
                at.add(0, at.remove(axes.size()));
            }
            // An element that no store reaches must keep its value.
            if (channel == 0 || dice.percent(85)) {
                body.store(out.at(draft.index(at)),
                        to == 1 || dice.percent(40) ? body.terms.of(loads) : dice.of(loads));
            }
        }
    }

    private void updateFields() {
        Block body = draft.body;
        int half = dice.between(1, 4);
        int count = 2 * half + dice.of(0, 0, 1);
        Type type = draft.type();
        Operand data = draft.array(Kind.OWNED, "data", type, Draft.shapeOf(field("0", count)));
        String base = body.index("(" + draft.index(axes) + ") * " + count);
        Code factor = dice.percent(50) ? draft.scalar(type.promoted()) : draft.load(body, draft.type(), axes);
        for (int left = dice.between(1, 3); left > 0; left--) {
            if (dice.percent(50)) {
                body.loop("d", 0, "" + half, loop -> loop.store(data.at(base + " + d"),
                        loop.terms.of(List.of(data.at(base + " + " + dice.of(1, half) + " + d"), factor))));
            } else {
                body.store(data.at(base + " + " + dice.between(0, count - 1)),
                        body.terms.of(List.of(data.at(base + " + " + dice.between(0, count - 1)), factor)));
            }
            draft.mayCheck(body, axes);
        }
    }

    private Code gathered() {
        Block body = draft.body;
        Axis x = axes.get(axes.size() - 1);
        Type type = draft.type();
        return dice.<Code>menu()
                .add(5, () -> body.let(draft.gather(type, Draft.shapeOf(axes)).apply(draft.index(axes))))
                .add(3, () -> draft.load(body, type, axes))
                .add(axes.size() > 1, 3, () -> draft.load(body, type, List.of(dice.of(axes))))
                .add(axes.size() > 1, 2, () -> {
                    Code row = draft.numbers("rows", INT, List.of(axes.get(0).size()), "0", "7", "7", "-1").at("y");
                    return draft.load(body, type, List.of(new Axis(row.source(false), "7"), x));
                })
                .add(2, () -> {
                    Code key = draft.numbers("keys", INT, Draft.shapeOf(axes), "-99", "99").at(draft.index(axes));
                    String safe = dice.of("(%s & 15)", "Math.floorMod(%s, 16)", "Math.max(0, Math.min(%s, 15))");
                    return draft.load(body, type, List.of(new Axis(safe.formatted(key.source(false)), "16")));
                })
                .add(2, () -> {
                    String shift = draft.sizes.derived(dice.name("shift"), "16", "0", "1", "4", "7");
                    return resampled(type, "(x + " + shift + ")", "(" + x.size() + " + " + shift + ")");
                })
                .add(1, () -> resampled(type, "(2 * x + " + dice.between(0, 1) + ")", "(2 * " + x.size() + ")"))
                .add(1, () -> resampled(type, dice.of("(x / 2)", "(x >> 2)", "(x / 3)", "(x % 3)", "(x ^ 1)"),
                        "(" + x.size() + " + 16)"))
                .add(1, () -> resampled(type, "(" + x.size() + " - 1 - x)", x.size()))
                .add(1, () -> resampled(type, "(x * " + draft.sizes.derived(dice.name("stride"), "1", "0", "2") + ")",
                        "(2 * " + x.size() + ")"))
                .choose();
    }

    private Code resampled(Type type, String x, String width) {
        List<Axis> at = new ArrayList<>(axes);
        at.set(axes.size() - 1, new Axis(x, width));
        return draft.load(draft.body, type, at);
    }

    private List<Axis> field(String which, int count) {
        List<Axis> at = new ArrayList<>(axes);
        at.add(new Axis(which, "" + count));
        return at;
    }
}
