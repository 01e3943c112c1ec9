package random;

import static random.Code.value;
import static random.Terms.apply;
import static random.Terms.call;
import static random.Terms.literal;
import static random.Type.BOOLEAN;
import static random.Type.INT;

import java.util.List;

/**
 * What a loop carries: a reduction that is exact in any order, a float sum, or a recurrence.
 *
 * @param results its variables
 */
record Fold(List<Code> results, Step step) {
    interface Step {
        /** {@code term} has the fold's type. {@code position} is the iteration's number. */
        void write(Block loop, Code term, String position);
    }

    /** Declares a fold of any kind, for terms of a type that Java computes in. */
    static Fold any(Dice dice, Block before, Type type) {
        boolean whole = !type.isFloating();
        return dice.<Fold>menu()
                .add(10, () -> sum(dice, before.variable(literal(type, dice.of(0.0, 0.0, -0.0, 5.0)))))
                .add(5, () -> extreme(dice, before.variable(literal(type, dice.of(0, -1000, 1000)))))
                .add(whole, 2, () -> bitwise(dice, before.variable(literal(type, dice.of(0, 1, -1)))))
                .add(whole, 1, () -> sum(dice, before.variable(literal(dice.of(Type.BYTE, Type.SHORT, Type.CHAR), 0))))
                .add(3, () -> conditional(dice, before, type))
                .add(3, () -> recurrence(before.variable(literal(type, 1))))
                .add(3, () -> argExtreme(dice, before, type))
                .add(1, () -> variation(before, type))
                .add(!whole, 1, () -> compensatedSum(before, type))
                .add(1, () -> flag(dice, before))
                .choose();
    }

    /** {@code total} is a variable, or an element of the work-item's own. */
    static Fold sum(Dice dice, Code total) {
        boolean spelledOut = !total.type().isNarrow() && dice.percent(20);
        String operator = dice.of("+=", "+=", "+=", "-=");
        return new Fold(List.of(total), (loop, term, position) -> loop.assign(total, spelledOut ? "=" : operator,
                spelledOut ? apply(term, "+", total) : term));
    }

    /** A comparison is not {@code Math.max} for NaN and zeros. */
    static Fold extreme(Dice dice, Code best) {
        String order = dice.of(" > ", " < ", " >= ");
        int spelling = dice.between(0, 3);
        return new Fold(List.of(best), (loop, term, position) -> {
            Code next = loop.let(term);
            switch (spelling) {
                case 0 -> loop.when(Code.text(next, order, best), inner -> inner.assign(best, "=", next));
                case 1 -> loop.assign(best, "=",
                        value(best.type(), "(", next, order, best, " ? ", next, " : ", best, ")"));
                default -> loop.assign(best, "=", call(order.equals(" < ") ? "Math.min" : "Math.max", best, next));
            }
        });
    }

    private static Fold bitwise(Dice dice, Code bits) {
        String operator = dice.of("^=", "^=", "|=", "&=", "*=");
        return new Fold(List.of(bits), (loop, term, position) -> loop.assign(bits, operator,
                operator.equals("*=") ? apply(term, "|", literal(term.type(), 1)) : term));
    }

    private static Fold conditional(Dice dice, Block before, Type type) {
        boolean counts = dice.percent(60);
        Code total = before.variable(literal(counts ? INT : type, 0));
        return new Fold(List.of(total), (loop, term, position) -> {
            Code next = loop.let(term);
            loop.when(loop.terms.test(next), inner -> inner.assign(total, "+=", counts ? literal(INT, 1) : next));
        });
    }

    private static Fold recurrence(Code state) {
        Code factor = literal(state.type(), state.type().isFloating() ? 0.75 : 31);
        return new Fold(List.of(state),
                (loop, term, position) -> loop.assign(state, "=", apply(apply(state, "*", factor), "+", term)));
    }

    /** Among equal terms, {@code >} keeps the first and {@code >=} the last. */
    private static Fold argExtreme(Dice dice, Block before, Type type) {
        String order = dice.of(" > ", " < ", " >= ", " <= ");
        Code best = before.variable(literal(type, order.contains(">") ? -100_000 : 100_000));
        Code where = before.variable(literal(INT, -1));
        return new Fold(List.of(where, best), (loop, term, position) -> {
            Code next = loop.let(term);
            loop.when(Code.text(next, order, best), inner -> {
                inner.assign(best, "=", next);
                inner.assign(where, "=", value(INT, position));
            });
        });
    }

    private static Fold variation(Block before, Type type) {
        Code total = before.variable(literal(type, 0));
        Code previous = before.variable(literal(type, 0));
        return new Fold(List.of(total, previous), (loop, term, position) -> {
            Code next = loop.let(term);
            loop.assign(total, "+=", call("Math.abs", apply(next, "-", previous)));
            loop.assign(previous, "=", next);
        });
    }

    private static Fold compensatedSum(Block before, Type type) {
        Code total = before.variable(literal(type, 0));
        Code lost = before.variable(literal(type, 0));
        return new Fold(List.of(total, lost), (loop, term, position) -> {
            Code corrected = loop.let(apply(term, "-", lost));
            Code next = loop.let(apply(total, "+", corrected));
            loop.assign(lost, "=", apply(apply(next, "-", total), "-", corrected));
            loop.assign(total, "=", next);
        });
    }

    private static Fold flag(Dice dice, Block before) {
        String operator = dice.of("|=", "&=", "^=");
        Code flag = before.variable(value(BOOLEAN, operator.equals("&=")));
        return new Fold(List.of(flag), (loop, term, position) -> loop.assign(flag, operator, loop.terms.test(term)));
    }
}
