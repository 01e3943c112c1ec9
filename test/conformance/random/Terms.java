package random;

import static random.Code.value;
import static random.Type.BOOLEAN;
import static random.Type.BYTE;
import static random.Type.INT;

import java.util.List;

/**
 * Everyday arithmetic on what a {@link Draft} has loaded. Unlike most of {@link Expressions}, it depends on
 * every operand, so that a wrong element shows. Each step is a value, which a rehearsal sees.
 */
record Terms(Dice dice, Scope scope) {
    static Code literal(Type type, Number number) {
        return value(type, type.literal(number));
    }

    static Code apply(Code left, String operator, Code right) {
        return value(left.type().promoted(), "(", left, " ", operator, " ", right, ")");
    }

    static Code call(String method, Code... operands) {
        return value(operands[0].type().promoted(), method, "(", Code.commas(List.of(operands)), ")");
    }

    Code as(Type type, Code from) {
        if (type == from.type()) {
            return from;
        }
        if (type == BOOLEAN) {
            return test(from);
        }
        if (from.type() == BOOLEAN) {
            return value(type, "(", from, " ? ", literal(type, 1), " : ", literal(type, 0), ")");
        }
        return from.type() == BYTE && dice.percent(50)
                ? as(type, value(INT, "(", from, " & 255)"))
                : value(type, "((", type, ") ", from, ")");
    }

    /** Holds for some of the usual data. */
    Code test(Code of) {
        if (of.type() == BOOLEAN) {
            return of;
        }
        return of.type().isFloating() || dice.percent(50)
                ? value(BOOLEAN, "(", of, dice.of(" > ", " < ", " >= "),
                        literal(of.type(), of.type().isFloating() ? 0.25 : dice.of(1, 3)), ")")
                : value(BOOLEAN, "((", of, " & ", dice.of(1, 3, 6), ") != 0)");
    }

    Code of(List<Code> operands) {
        return of(operands.get(0).type().promoted(), operands);
    }

    /** {@code type} is one that Java computes in. */
    Code of(Type type, List<Code> operands) {
        Code term = operands.stream().map(operand -> as(type, operand))
                .reduce((left, right) -> apply(left, dice.of("*", "+", "-", type.isFloating() ? "*" : "^"), right))
                .orElseThrow();
        return dice.<Code>menu()
                .add(10, () -> term)
                .add(2, () -> apply(apply(term, "*", literal(type, 3)), "+", literal(type, 1)))
                .add(1, () -> call("Math.abs", term))
                .add(1, () -> call("Math.max", term, literal(type, 0)))
                .add(1, () -> apply(term, "/", literal(type, dice.of(2, 3, 9))))
                .add(3, () -> apply(term, "+", new Expressions(dice, scope).of(type, dice.between(0, 2))))
                .choose();
    }
}
