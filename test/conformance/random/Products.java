package random;

import static random.Code.value;
import static random.Terms.apply;
import static random.Terms.call;
import static random.Terms.literal;
import static random.Type.BYTE;
import static random.Type.INT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import random.Axes.Axis;
import random.Draft.Operand;
import random.Parameters.Kind;

/** Matrix products and convolutions, for the product and tensor entry points. */
final class Products {
    private final Draft draft;
    private final Dice dice;
    private final Sizes sizes;
    /** Whether it keeps to what a matrix unit does: sums of products of bytes. */
    private final boolean bytes;
    private final Type type;
    private final Type computed;

    private Products(Draft draft, boolean bytes) {
        this.draft = draft;
        this.bytes = bytes;
        dice = draft.dice;
        sizes = draft.sizes;
        type = bytes ? BYTE : draft.type();
        computed = bytes || dice.percent(85) ? type.promoted() : dice.numeric().promoted();
    }

    static void matrices(Draft draft) {
        new Products(draft, draft.dice.percent(25)).matrices();
    }

    static void convolution(Draft draft) {
        new Products(draft, draft.dice.percent(10)).convolution();
    }

    private void matrices() {
        Axis y = new Axis("y", sizes.free("m", 280));
        Axis x = new Axis("x", dice.percent(20) ? y.size() : sizes.free("n", 280));
        if (x.size().equals(y.size())) {
            sizes.constant(64);
        }
        Axis k = new Axis("k", sizes.free("depth", 280));
        sizes.atLeast(k.size(), 0);
        Axis batch = dice.percent(20) ? new Axis("z", sizes.free("batch", 3)) : null;
        List<Axis> axes = batch == null ? List.of(y, x) : List.of(batch, y, x);
        draft.over(axes);
        List<Axis> left = operand(batch, y, k, dice.percent(bytes ? 15 : 30));
        List<Axis> right = operand(dice.percent(70) ? batch : null, x, k, dice.percent(bytes ? 35 : 60));
        String header = dice.<String>menu()
                .add(16, () -> "k = 0; k < #")
                .add(1, () -> "k = 1; k < #")
                .add(1, () -> "k = 0; k <= Math.min(y, # - 1)")
                .add(1, () -> "k = 0; k < # && k <= x")
                .add(1, () -> "k = " + dice.of("x", "y", "y + 1") + "; k < #")
                .add(1, () -> "k = x; k < Math.min(y + 1, #)")
                .choose().replace("#", k.size()) + "; k++";
        Consumer<Block> product = block -> around(block, axes, (outer, step) -> outer.loop("k", header, loop -> {
            step.take(loop, load(loop, left), load(loop, right), "k");
            if (dice.percent(25)) {
                draft.mayCheck(loop, dice.of(left, right, List.of(k)));
            }
        }));
        if (dice.percent(12)) {
            draft.body.when(dice.of("x <= y", "x > y", "x != y"), product);
        } else {
            product.accept(draft.body);
        }
    }

    private List<Axis> operand(Axis batch, Axis own, Axis k, boolean transposed) {
        List<Axis> axes = new ArrayList<>(transposed ? List.of(k, own) : List.of(own, k));
        if (dice.percent(12)) {
            axes.set(1, draft.pitched(axes.get(1)));
        }
        if (batch != null) {
            axes.add(0, batch);
        }
        return axes;
    }

    private void convolution() {
        Axis filter = new Axis("o", sizes.free("filters", 140));
        Axis channel = new Axis("c", sizes.free("channels", 40));
        List<Axis> places = new ArrayList<>(List.of(new Axis("x", sizes.free("width", 140))));
        if (dice.percent(70)) {
            places.add(0, new Axis("y", sizes.free("height", 20)));
        }
        boolean channelsLast = dice.percent(30);
        List<Axis> axes = with(places, filter, channelsLast);
        draft.over(axes);
        int side = dice.of(1, 2, 3, 3, 3);
        String taps = dice.percent(25) ? sizes.derived("taps", "" + side, "1", "2", "3") : "" + side;
        int stride = dice.of(1, 1, 1, 2);
        boolean zeroPadded = dice.percent(45);

        List<Axis> window = new ArrayList<>();
        List<Axis> pixel = new ArrayList<>();
        List<String> inside = new ArrayList<>();
        for (Axis place : places) {
            sizes.constant(side);
            window.add(new Axis("d" + place.id(), taps));
            String scale = stride == 1 ? "" : stride + " * ";
            String near = "(" + scale + place.id() + " + d" + place.id() + (zeroPadded ? " - " + taps + " / 2)" : ")");
            String size = "(" + scale + place.size() + (zeroPadded ? ")" : " + " + taps + " - 1)");
            pixel.add(new Axis(near, size));
            inside.add(near + " >= 0 && " + near + " < " + size);
        }
        List<Axis> image = with(pixel, channel, channelsLast);
        List<Axis> loops = with(window, channel, channelsLast);
        List<Axis> weight = with(loops, filter, channelsLast && dice.percent(50));
        String test = String.join(" && ", inside);
        around(draft.body, axes, (outer, step) -> nest(outer, loops, loop -> {
            Consumer<Block> tap = inner -> step.take(inner, load(inner, image), load(inner, weight), "c");
            if (!zeroPadded) {
                tap.accept(loop);
            } else if (dice.percent(35)) {
                loop.when(test, tap);
            } else if (dice.percent(50)) {
                loop.add("if (!(", test, ")) {\ncontinue;\n}");
                tap.accept(loop);
            } else {
                Code read = draft.source(type, Draft.shapeOf(image)).apply(draft.index(image));
                step.take(loop, loop.let(value(type, "(", test, " ? ", read, " : ", literal(type, 0), ")")),
                        load(loop, weight), "c");
            }
        }));
    }

    private static List<Axis> with(List<Axis> axes, Axis added, boolean last) {
        List<Axis> all = new ArrayList<>(axes);
        all.add(last ? axes.size() : 0, added);
        return all;
    }

    private static void nest(Block block, List<Axis> loops, Consumer<Block> innermost) {
        if (loops.isEmpty()) {
            innermost.accept(block);
        } else {
            block.loop(loops.get(0).id(), 0, loops.get(0).size(),
                    loop -> nest(loop, loops.subList(1, loops.size()), innermost));
        }
    }

    private Code load(Block loop, List<Axis> at) {
        if (bytes && dice.percent(85)) {
            Operand operand = draft.array(Kind.SHARED, "in", BYTE, Draft.shapeOf(at));
            return loop.let(operand.at(draft.index(at)));
        }
        return draft.load(loop, dice.percent(85) ? type : draft.type(), at);
    }

    private interface Step {
        void take(Block loop, Code left, Code right, String position);
    }

    private interface Loops {
        void write(Block block, Step step);
    }

    /** Writes a prologue, the loops with some inner operation, and an epilogue. */
    private void around(Block block, List<Axis> axes, Loops loops) {
        List<Axis> stored = dice.percent(15) ? dice.shuffled(axes) : axes;
        boolean inMemory = dice.percent(20);
        Code sum;
        if (inMemory) {
            sum = draft.output(computed, stored);
            block.assign(sum, dice.of("=", "*="), dice.percent(50) ? literal(computed, 0) : draft.scalar(computed));
        } else {
            sum = block.variable(dice.percent(70) ? literal(computed, 0)
                    : block.terms.as(computed, draft.load(block, computed, dice.of(axes, List.of(dice.of(axes))))));
        }
        Fold second = !bytes && dice.percent(15) ? Fold.any(dice, block, computed) : null;
        loops.write(block, (loop, left, right, position) -> {
            Code a = loop.terms.as(computed, left);
            Code b = loop.terms.as(computed, right);
            accumulate(loop, sum, a, b);
            if (second != null) {
                second.step().write(loop, loop.terms.of(computed, List.of(a, b)), position);
            }
        });
        if (second != null) {
            block.store(draft.output(computed, stored), block.terms.of(second.results()));
        }
        if (dice.percent(40)) {
            draft.mayCheck(block, axes);
        }
        if (!inMemory) {
            List<Code> results = new ArrayList<>(List.of(sum));
            if (dice.percent(35)) {
                results.add(draft.load(block, draft.type(), dice.of(axes, List.of(dice.of(axes)))));
            }
            block.digress();
            block.store(draft.output(dice.percent(80) ? computed : draft.type(), stored), block.terms.of(results));
        }
    }

    private void accumulate(Block loop, Code sum, Code a, Code b) {
        boolean real = computed.isFloating();
        dice.<Runnable>menu()
                .add(bytes ? 60 : 8, () -> () -> loop.assign(sum, "+=", apply(a, "*", b)))
                .add(1, () -> () -> loop.assign(sum, "-=", apply(apply(draft.scalar(computed), "*", a), "*", b)))
                .add(real, 1, () -> () -> loop.assign(sum, "=", call("Math.fma", a, b, sum)))
                .add(2, () -> () -> Fold.extreme(dice, sum).step().write(loop, apply(a, "+", b), "0"))
                .add(2, () -> () -> {
                    Code gap = loop.let(apply(a, "-", b));
                    loop.assign(sum, "+=", dice.percent(50) ? apply(gap, "*", gap) : call("Math.abs", gap));
                })
                .add(!real, 1, () -> () -> loop.assign(sum, "+=",
                        value(INT, computed.box(), ".bitCount(", apply(a, "^", b), ")")))
                .add(1, () -> () -> loop.when(loop.terms.test(a), inner -> inner.assign(sum, "+=", b)))
                .add(2, () -> () -> loop.assign(sum, "+=", loop.terms.of(computed, List.of(a, b))))
                .choose().run();
    }
}
