package random;

import static random.Code.value;
import static random.Terms.apply;
import static random.Terms.literal;
import static random.Type.DOUBLE;
import static random.Type.FLOAT;
import static random.Type.INT;
import static random.Type.LONG;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import random.Axes.Axis;
import random.Draft.Operand;
import random.Parameters.Kind;

/** Totals and histograms, for the binned entry point. The updates of one array commute and are exact. */
record Atomics(Draft draft, Dice dice, List<Axis> axes) {
    static void write(Draft draft) {
        Dice dice = draft.dice;
        Sizes sizes = draft.sizes;
        List<Axis> axes = dice.percent(70) ? List.of(new Axis("x", sizes.free("n", 30_000)))
                : List.of(new Axis("y", sizes.free("height", 150)), new Axis("x", sizes.free("width", 600)));
        draft.over(axes);
        Atomics atomics = new Atomics(draft, dice, axes);
        if (dice.percent(65)) {
            atomics.updates(draft.body, axes);
        } else {
            atomics.inLoop();
        }
        if (dice.percent(20)) {
            draft.body.store(draft.output(draft.type(), axes), draft.load(draft.body, draft.type(), axes));
        }
    }

    private void inLoop() {
        String items = Axes.product(axes);
        if (dice.percent(35)) {
            String total = draft.sizes.derived("total", "3 * " + items, "2 * " + items + " + 5", items + " / 2");
            draft.body.loop("k", "k = " + draft.index(axes) + "; k < total; k += " + items,
                    loop -> updates(loop, List.of(new Axis("k", total))));
            return;
        }
        Axis k = new Axis("k", draft.sizes.free("count", 40));
        draft.sizes.atLeast(k.size(), 0);
        List<Axis> at = new ArrayList<>(axes);
        at.add(dice.of(0, axes.size()), k);
        draft.body.loop("k", 0, k.size(), loop -> updates(loop, at));
    }

    private void updates(Block block, List<Axis> at) {
        Code datum = draft.load(block, draft.type(), at);
        block.digress();
        for (int arrays = dice.of(1, 1, 2, 3); arrays > 0; arrays--) {
            Type type = dice.of(INT, INT, LONG, FLOAT, FLOAT, DOUBLE);
            String count = dice.percent(50) ? dice.of("4", "16", "256")
                    : draft.sizes.derived(dice.name("binCount"), "256", "4", "37", "1000", "4096", "9001");
            Operand bins = draft.array(Kind.BINS, "bins", type, List.of(count));
            String kind = type.isFloating() ? dice.of("add", "add", "add", "min", "max")
                    : dice.of("add", "add", "add", "add", "min", "max", "and", "or", "xor");
            String chosen = dice.percent(6) ? dice.of("xchg", "cmpxchg") : kind;
            for (int updates = dice.of(1, 1, 2); updates > 0; updates--) {
                Consumer<Block> update = inner -> update(inner, bins, chosen, key(inner, bins, at, datum), datum);
                if (dice.percent(30)) {
                    block.when(block.terms.test(datum), update);
                } else {
                    update.accept(block);
                }
            }
            if (dice.percent(40)) {
                draft.mayCheck(block, at);
            }
        }
    }

    private Code key(Block block, Operand bins, List<Axis> at, Code datum) {
        String count = bins.length();
        return dice.<Code>menu()
                .add(5, () -> literal(INT, dice.of(0, 0, 1, 3)))
                .add(5, () -> block.let(draft.numbers("keys", INT, Draft.shapeOf(at), "0", count,
                        count, count + " + 3", "-1").at(draft.index(at))))
                .add(2, () -> block.let(apply(block.terms.as(INT, datum), "&",
                        literal(INT, count.equals("256") ? 255 : 3))))
                .add(2, () -> block.let(value(INT, "Math.floorMod(", block.terms.as(INT, datum), " * 41, ",
                        dice.of(count, bins.parameter().name() + ".length"), ")")))
                .add(1, () -> block.let(value(INT, "Math.max(0, Math.min(", block.terms.as(INT, datum), ", ", count,
                        " - 1))")))
                .add(2, () -> block.let(value(INT, dice.of(at).id(), " % ", count)))
                .choose();
    }

    private void update(Block block, Operand bins, String kind, Code key, Code datum) {
        Type type = bins.parameter().type();
        String place = bins.parameter().name() + ", " + key.source(false);
        if (kind.endsWith("xchg")) {
            // The order does not show while all store one value.
            block.add("GPU.atomic_", kind, "(", place, kind.equals("xchg") ? "" : ", 2", ", 7);");
            return;
        }
        boolean adds = kind.equals("add");
        if (adds && !type.isFloating() && dice.percent(30)) {
            block.add(dice.of("GPU.atomic_inc(" + place + ");", "GPU.atomic_dec(" + place + ");",
                    bins.at(key).source(false) + "++;"));
            return;
        }
        Code term = block.let(block.terms.of(type, List.of(datum)));
        // Halves from -1.5 to 2 add up exactly in any grouping. The shrinker may replace only what is inside.
        Code operand = adds && type.isFloating()
                ? Code.text("(((int) ", term, " & 7) - 3) * ", type.literal(0.5)) : term;
        if (adds && dice.percent(25)) {
            block.add(bins.at(key).source(false), " += ", operand, ";");
        } else {
            block.add("GPU.atomic_", adds ? dice.of("add", "add", "sub") : kind, "(", place, ", ", operand, ");");
        }
    }
}
