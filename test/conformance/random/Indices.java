package random;

import static random.Code.value;
import static random.Type.BOOLEAN;
import static random.Type.INT;

import random.Scope.Array;

/** The arithmetic on ids, counters and sizes that range analysis must get right. */
record Indices(Dice dice, Scope scope) {
    /** Not negative where its operands are not. */
    Code natural(int depth) {
        int next = depth - 1;
        return dice.<Code>menu()
                .add(6, this::leaf)
                .add(depth > 0, 5, () -> value(INT, "(", natural(next), " + ", natural(next), ")"))
                .add(depth > 0, 3, () -> value(INT, "(", natural(next), " * ", leaf(), " + ", leaf(), ")"))
                .add(depth > 0, 2, () -> value(INT, "(", natural(next), dice.of(" / ", " % ", " & ", " | ", " ^ "),
                        dice.between(1, 9), ")"))
                .add(depth > 0, 1, () -> value(INT, "(", natural(next), dice.of(" / ", " % "),
                        "(", leaf(), " + 1))"))
                .add(depth > 0, 1, () -> value(INT, "(", natural(next), dice.of(" << ", " >> ", " >>> "),
                        dice.between(1, 2), ")"))
                .add(depth > 0, 1, () -> call("Math.min", natural(next), any(0)))
                .add(depth > 0, 2, () -> call("Math.max", any(next), natural(0)))
                .add(depth > 0, 1, () -> value(INT, "(", condition(), " ? ", natural(next), " : ", leaf(), ")"))
                .choose();
    }

    /** May be negative, or wrap. */
    Code any(int depth) {
        int next = depth - 1;
        return dice.<Code>menu()
                .add(4, () -> natural(depth))
                .add(depth > 0, 4, () -> value(INT, "(", any(next), dice.of(" - ", " - ", " + "), any(next), ")"))
                .add(depth > 0, 1, () -> value(INT, "(", any(next),
                        dice.of(" * ", " / ", " % ", " & ", " >> ", " >>> "), dice.of(2, 3, 5, 28, -1, -2), ")"))
                .add(depth > 0, 1, () -> value(INT, "(", any(next), dice.of(" + ", " * ", " - "), wild(), ")"))
                .add(depth > 0, 1, () -> value(INT, dice.of("(-", "(~", "Math.abs(", "((byte) ", "((char) "),
                        any(next), " + 0)"))
                .choose();
    }

    Code condition() {
        return value(BOOLEAN, "(", any(1), dice.of(" < ", " < ", " <= ", " > ", " >= ", " == ", " != "), any(1), ")");
    }

    /** An element that a kernel without checks could read. */
    Code load(Array array) {
        boolean parameter = array.home() == Scope.Home.PARAMETER;
        String length = array.name() + ".length";
        Type type = array.type();
        return dice.<Code>menu()
                .add(parameter, 8, () -> value(type, array.at(natural(2))))
                .add(2, () -> value(type, array.at(value(INT, "(", any(1), " & 3)"))))
                .add(1, () -> value(type, array.at(value(INT, "(", natural(1), " % ", length, ")"))))
                .add(2, () -> value(type, array.at(call("Math.max", 0, call("Math.min", any(2), length + " - 1")))))
                .add(2, () -> inside(array, any(2).source(false)))
                .add(scope.risky, parameter ? 3 : 1, () -> value(type, array.at(any(parameter ? 2 : 0))))
                .add(scope.risky, 1, () -> value(type, array.at(value(INT, "(", length, " - ", natural(1), ")"))))
                .choose();
    }

    private Code inside(Array array, String index) {
        String above = scope.risky ? dice.of(" >= 0", " >= -1", " > 0") : " >= 0";
        String below = scope.risky ? dice.of(" < ", " <= ") : " < ";
        return value(array.type(), "(", index, above, " && ", index, below, array.name(), ".length ? ",
                array.at(index), " : ", array.type().literal(0), ")");
    }

    private Code leaf() {
        var variables = scope.placesOf(INT);
        return dice.<Code>menu()
                .add(3, () -> value(INT, dice.between(0, 5)))
                .add(!scope.bounded.isEmpty(), 9, () -> value(INT, dice.of(scope.bounded)))
                .add(!variables.isEmpty() && !scope.plain, scope.bounded.isEmpty() ? 9 : 1,
                        () -> value(INT, "(", dice.of(variables).code(), " & 7)"))
                .choose();
    }

    /** Any variable, or a constant near the ends of the range. */
    private Code wild() {
        var variables = scope.placesOf(INT);
        return value(INT, variables.isEmpty() || dice.percent(50)
                ? INT.literal(dice.of(Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE - 9, 1 << 30, 1 << 16))
                : dice.of(variables).code());
    }

    private static Code call(String method, Object first, Object second) {
        return value(INT, method, "(", first, ", ", second, ")");
    }
}
