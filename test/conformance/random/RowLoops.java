package random;

import static random.Terms.apply;
import static random.Terms.literal;
import static random.Type.INT;

import java.util.ArrayList;
import java.util.List;
import random.Axes.Axis;
import random.Draft.Operand;
import random.Parameters.Kind;

/** Passes along each work-item's row or down its column, for the resident and streamed entry points. */
final class RowLoops {
    private final Draft draft;
    private final Dice dice;
    private final Block body;
    private final List<Axis> items;
    private final String length;
    /** The size that the arrays have along the loop. */
    private final String pitch;
    /** Where the loop's axis comes among an array's: last for rows. */
    private final int position;
    private final Type type;
    /** Arrays in which the work-item owns its row. */
    private final List<Operand> rows = new ArrayList<>();
    /** What earlier passes have found. */
    private final List<Code> found = new ArrayList<>();

    private RowLoops(Draft draft, boolean columns) {
        this.draft = draft;
        dice = draft.dice;
        body = draft.body;
        Axis item = new Axis("i", draft.sizes.free("n", 600));
        items = dice.percent(20) ? List.of(new Axis("b", draft.sizes.free("batch", 12)), item) : List.of(item);
        length = draft.sizes.free("length", dice.of(600, 2600, 4500));
        draft.sizes.atLeast(length, 0);
        position = columns ? items.size() - 1 : items.size();
        pitch = !columns && dice.percent(25) ? draft.pitched(new Axis("j", length)).size() : length;
        type = draft.type();
        draft.over(items);
    }

    static void rows(Draft draft) {
        new RowLoops(draft, false).write(draft.dice.of(1, 1, 2, 3), false);
    }

    static void columns(Draft draft) {
        new RowLoops(draft, true).write(draft.dice.of(1, 1, 2, 3), false);
    }

    /** Several passes over whole rows, as in a softmax, so that a row may stay on chip. */
    static void passes(Draft draft) {
        new RowLoops(draft, false).write(draft.dice.of(2, 2, 3), true);
    }

    private void write(int passes, boolean whole) {
        newRow();
        if (dice.percent(25)) {
            found.add(draft.load(body, draft.type(), items));
        }
        int first = dice.of(0, 0, 0, 0, 1);
        for (int left = passes; left > 0; left--) {
            touchEnds();
            dice.<Runnable>menu()
                    .add(whole, 1, () -> () -> pass(first, "j = " + first + "; j < " + length + "; j++"))
                    .add(!whole, 12, () -> this::anyPass)
                    .add(!whole, 2, () -> this::throughMemory)
                    .add(!whole, 1, () -> this::blocks)
                    .add(!whole, 1, () -> this::nearest)
                    .add(!whole, 1, () -> this::strided)
                    .choose().run();
            body.digress();
        }
        touchEnds();
        if (dice.percent(30)) {
            draft.mayCheck(body, items);
        }
        found.forEach(result -> body.store(draft.output(result.type(), items), result));
    }

    /** Folds, a store or both. */
    private void pass(int first, String header) {
        boolean stores = dice.percent(found.isEmpty() ? 35 : 70);
        Type computed = dice.percent(85) ? type.promoted() : dice.numeric().promoted();
        List<Fold> folds = dice.many(stores ? 0 : 1, stores ? 1 : 2, () -> dice.percent(12)
                ? Fold.sum(dice, draft.output(computed, items)) : Fold.any(dice, body, computed));
        body.loop("j", header, loop -> {
            List<Code> loads = loads(loop, first);
            if (dice.percent(4)) {
                loop.when(loop.terms.test(loads.get(0)), inner -> inner.add(dice.of("continue;", "break;")));
            }
            folds.forEach(fold -> fold.step().write(loop, loop.terms.of(computed, loads), "j"));
            loop.digress();
            if (stores) {
                folds.stream().filter(fold -> dice.percent(70)).forEach(fold -> loads.add(fold.results().get(0)));
                loop.store(at(dice.percent(40) ? dice.of(rows) : newRow(), "j"), loop.terms.of(computed, loads));
            }
            if (dice.percent(30)) {
                draft.mayCheck(loop, point("j"));
            }
        });
        folds.forEach(fold -> found.addAll(fold.results()));
    }

    private List<Code> loads(Block loop, int first) {
        List<Code> loads = new ArrayList<>(List.of(loop.let(at(dice.of(rows), "j"))));
        if (dice.percent(40)) {
            loads.add(draft.load(loop, draft.type(), point("j")));
        }
        if (dice.percent(25)) {
            loads.add(draft.load(loop, draft.type(), List.of(new Axis("j", length))));
        }
        if (first > 0 && dice.percent(40)) {
            loads.add(loop.let(at(dice.of(rows), "(j - 1)")));
        }
        if (!found.isEmpty() && dice.percent(80)) {
            loads.add(dice.of(found));
        }
        return loads;
    }

    /** Each iteration reads what an earlier one stored, or what a later one will overwrite. */
    private void throughMemory() {
        Operand source = dice.of(rows);
        Operand target = dice.percent(50) ? source : newRow();
        String lag = dice.of("1", "1", "2", "lag");
        if (lag.equals("lag")) {
            lag = draft.sizes.derived(dice.name("lag"), "16", "0", "1", "5", "130");
        }
        boolean ahead = dice.percent(25);
        String other = "(j " + (ahead ? "+ " : "- ") + lag + ")";
        boolean storesOther = dice.percent(20);
        body.loop("j", ahead ? "0" : lag, ahead ? length + " - " + lag : length, loop -> {
            Code sum = apply(loop.terms.as(type.promoted(), at(target, storesOther ? "j" : other)), "+",
                    loop.terms.of(List.of(at(source, "j"))));
            loop.assign(at(target, storesOther ? other : "j"), "=", loop.terms.as(type, sum));
            draft.mayCheck(loop, point("j"));
        });
    }

    /** An inner loop over each block of the row, as in a quantized product. */
    private void blocks() {
        int block = dice.of(2, 3, 4, 8, 32);
        Fold outer = Fold.any(dice, body, type.promoted());
        String count = length + " / " + block;
        body.loop("block", 0, count, loop -> {
            Fold inner = Fold.any(dice, loop, type.promoted());
            loop.loop("k", 0, "" + block, innermost -> {
                innermost.add("int j = block * ", block, " + k;");
                inner.step().write(innermost, innermost.terms.of(loads(innermost, 0)), "k");
            });
            List<Axis> scale = new ArrayList<>(items);
            scale.add(position, new Axis("block", "(" + count + ")"));
            outer.step().write(loop, loop.terms.of(type.promoted(),
                    List.of(inner.results().get(0), draft.load(loop, draft.type(), scale))), "block");
        });
        found.addAll(outer.results());
    }

    /** The row again for each row of a table, as in a search for the nearest centre. */
    private void nearest() {
        Axis centre = new Axis("c", draft.sizes.derived(dice.name("centres"), "4", "0", "1", "3"));
        Fold outer = Fold.any(dice, body, type.promoted());
        body.loop("c", 0, centre.size(), loop -> {
            Code distance = loop.variable(literal(type.promoted(), 0));
            loop.loop("j", 0, length, inner -> {
                Code gap = inner.let(inner.terms.of(List.of(at(rows.get(0), "j"),
                        draft.load(inner, type, List.of(centre, new Axis("j", length))))));
                inner.assign(distance, "+=", apply(gap, "*", gap));
            });
            outer.step().write(loop, distance, "c");
        });
        found.addAll(outer.results());
    }

    /** Strides that a launch may make 0: rows then overlap, and a loop updates one element again and again. */
    private void strided() {
        String gap = draft.sizes.derived(dice.name("gap"), length, length, "0", "1", length + " / 2");
        String step = draft.sizes.derived(dice.name("step"), "1", "1", "0", "0");
        String window = "(" + draft.axes.items() + ") * " + gap + " + " + length;
        var source = draft.source(type, List.of("(" + window + ")"));
        String stepped = "(j * " + step + ")";
        Fold fold = Fold.any(dice, body, type.promoted());
        body.loop("j", 0, length, loop -> {
            Code next = loop.let(source.apply("(" + draft.index(items) + ") * " + gap + " + j"));
            Code term = loop.let(loop.terms.of(List.of(next, at(dice.of(rows), stepped))));
            fold.step().write(loop, term, "j");
            if (dice.percent(60)) {
                // No guard shows that the elements are the work-item's own, so an update must have an atomic.
                loop.assign(draft.output(INT, point(stepped)), dice.of("=", "+="), loop.terms.as(INT, term));
            }
        });
        found.addAll(fold.results());
    }

    /** Now and then reads or writes the row outside any loop. */
    private void touchEnds() {
        if (!dice.percent(15)) {
            return;
        }
        draft.sizes.atLeast(length, 1);
        Code end = at(dice.of(rows), dice.of("0", "0", "(" + length + " - 1)", "(" + length + " / 2)"));
        if (found.isEmpty() || dice.percent(60)) {
            found.add(body.let(end));
        } else {
            body.store(end, dice.of(found));
        }
    }

    private void anyPass() {
        int first = dice.of(0, 0, 0, 1);
        String upTo = "j = " + first + "; j < %s; j++";
        pass(first, dice.<String>menu()
                .add(20, () -> upTo.formatted(length))
                .add(1, () -> "j = " + first + "; j <= " + length + " - 1; j++")
                .add(1, () -> upTo.formatted(length + " - 1"))
                .add(1, () -> upTo.formatted("Math.min(i + 1, " + length + ")"))
                .add(1, () -> "j = i + " + first + "; j < " + length + "; j++")
                .add(1, () -> upTo.formatted(draft.numbers("ends", INT, Draft.shapeOf(items), "0", length + " + 1")
                        .at(draft.index(items)).source(false)))
                .add(1, () -> "j = " + length + " - 1; j >= " + first + "; j--")
                .add(1, () -> "j = " + first + "; j < " + length + "; j += 2")
                .choose());
    }

    private Operand newRow() {
        Operand row = draft.array(Kind.OWNED, "rows", type, Draft.shapeOf(point("j")));
        rows.forEach(earlier -> draft.aliases.add(List.of(earlier, row)));
        rows.add(row);
        return row;
    }

    private Code at(Operand row, String j) {
        return row.at(draft.index(point(j)));
    }

    private List<Axis> point(String j) {
        List<Axis> point = new ArrayList<>(items);
        point.add(position, new Axis(j, pitch));
        return point;
    }
}
