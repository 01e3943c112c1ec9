package random;

import java.util.ArrayList;
import java.util.List;
import random.Axes.Axis;

/** Transpositions, rotations and changes of layout, for the transposed entry point. */
record Permutations(Draft draft, Dice dice) {
    static void write(Draft draft) {
        new Permutations(draft, draft.dice).write();
    }

    private void write() {
        List<Axis> axes = new ArrayList<>(List.of(new Axis("y", draft.sizes.free("height", 300)),
                new Axis("x", draft.sizes.free("width", 300))));
        if (dice.percent(35)) {
            axes.add(dice.of(0, 0, 2), new Axis("z", draft.sizes.free("depth", dice.of(5, 70))));
        }
        draft.over(axes);
        List<Axis> turned = dice.shuffled(axes);
        while (turned.equals(axes)) {
            turned = dice.shuffled(axes);
        }
        boolean gathers = dice.percent(50);
        List<Axis> from = gathers ? turned : axes;
        List<Axis> to = gathers ? axes : turned;

        Block body = draft.body;
        List<Code> loads = new ArrayList<>(List.of(draft.load(body, draft.type(), varied(from))));
        if (dice.percent(35)) {
            loads.add(draft.load(body, draft.type(), dice.of(from, to, List.of(dice.of(axes)))));
        }
        draft.mayCheck(body, dice.of(from, to));
        body.digress();
        Code moved = loads.size() == 1 && dice.percent(60) ? loads.get(0) : body.let(body.terms.of(loads));
        if (dice.percent(12)) {
            body.when("x " + dice.of("<", ">=", "!=") + " y",
                    inner -> inner.store(draft.output(draft.type(), to), moved));
        } else {
            body.store(draft.output(draft.type(), varied(to)), moved);
        }
        if (dice.percent(20)) {
            body.store(draft.output(draft.type(), dice.of(from, to)), body.terms.of(loads));
        }
    }

    /** Some axes run backwards, and some rows are padded. */
    private List<Axis> varied(List<Axis> axes) {
        return axes.stream()
                .map(axis -> dice.percent(12)
                        ? new Axis("(" + axis.size() + " - 1 - " + axis.id() + ")", axis.size()) : axis)
                .map(axis -> dice.percent(10) ? draft.pitched(axis) : axis)
                .toList();
    }
}
