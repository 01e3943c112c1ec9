package random;

import static random.Code.commas;
import static random.Code.value;
import static random.Type.BOOLEAN;
import static random.Type.INT;

import java.util.ArrayList;
import java.util.List;
import random.Scope.Array;
import random.Scope.Helper;
import random.Scope.Place;

/** Makes expressions whose static type is exactly the one asked for. */
record Expressions(Dice dice, Scope scope) {
    Code any(Type type) {
        return of(type, dice.between(1, 3));
    }

    Code of(Type type, int depth) {
        if (depth <= 0) {
            return leaf(type);
        }
        int next = depth - 1;
        boolean rich = !scope.plain;
        boolean number = type != BOOLEAN;
        boolean arithmetic = number && !type.isNarrow();
        List<Place> targets = scope.writable().stream().filter(place -> place.type() == type).toList();
        List<Helper> helpers = scope.helpers.stream().filter(helper -> helper.result() == type).toList();
        List<Array> arrays = scope.arraysOf(type);
        return dice.<Code>menu()
                .add(4, () -> leaf(type))
                .add(arithmetic, 16, () -> binary(type, next))
                .add(arithmetic, 2, () -> value(type, type.isFloating() ? "(-" : dice.of("(-", "(~"),
                        of(type, next), ")"))
                .add(arithmetic && !type.isFloating(), 1, () -> roundedDivision(type, next))
                .add(number, type.isNarrow() ? 12 : 5, () -> cast(type, of(dice.numeric(), depth - dice.between(0, 1))))
                .add(!number, 14, () -> comparison(next))
                .add(!number, 5, () -> new Indices(dice, scope).condition())
                .add(!number, 7, () -> value(type, "(", of(type, next),
                        dice.of(" && ", " || ", " && !", " || !", " & ", " | ", " ^ ", " == "), of(type, next), ")"))
                .add(3, () -> value(type, "(", of(BOOLEAN, next + 1), " ? ", of(type, next), " : ", of(type, next), ")"))
                .add(arithmetic, 1, () -> choiceByOrder(type))
                .add(!Builtins.giving(type).isEmpty(), number ? 5 : 1, () -> builtin(type, next))
                .add(rich, 1, () -> value(type, "(switch (", of(INT, next), " & 3) { case 0 -> ", of(type, next),
                        "; case 2, 3 -> ", leaf(type), "; default -> ", leaf(type), "; })"))
                .add(rich && !targets.isEmpty(), 2, () -> sideEffect(dice.of(targets), next))
                .add(!helpers.isEmpty(), 4, () -> call(dice.of(helpers), next))
                .add(rich && !arrays.isEmpty(), 3, () -> element(dice.of(arrays), next))
                .add(type == INT && !scope.lambdas.isEmpty(), 4,
                        () -> value(type, dice.of(scope.lambdas), ".applyAsInt(", of(INT, next), ")"))
                .add(scope.fields != null && scope.fields.first() == type, 2, () -> member(type, next))
                .choose();
    }

    Code literal(Type type) {
        return value(type, type.literal(dice.value(type)));
    }

    /** What follows a place in a compound assignment. */
    Code update(Type type, int depth) {
        if (type == BOOLEAN) {
            return Code.text(dice.of(" &= ", " |= ", " ^= "), of(type, depth));
        }
        Type other = dice.percent(75) ? type : dice.numeric();
        String operator = operator(type.isFloating() ? type : other);
        return Code.text(" ", operator, "= ", rightOf(operator, other, depth));
    }

    /** An index that comes from data. */
    Code index(Array array, int depth) {
        Code index = of(INT, depth);
        return dice.<Code>menu()
                .add(4, () -> value(INT, "(", index, " & 3)"))
                .add(1, () -> value(INT, "(", index, " >>> 30)"))
                .add(2, () -> value(INT, "Math.floorMod(", index, ", ", array.name(), ".length)"))
                .add(scope.risky, 2, () -> value(INT, "(", index, dice.of(" & 7)", " % 5)", " >> 29)")))
                .choose();
    }

    Code newCell(int depth) {
        return Code.text("new Cell(", of(scope.fields.first(), depth), ", ", of(scope.fields.second(), depth), ")");
    }

    Code newPair(int depth) {
        return Code.text("new Pair(", of(scope.fields.first(), depth), ", ", of(scope.fields.second(), depth), ")");
    }

    Code cell(int depth) {
        return scope.cells.isEmpty() || dice.percent(25) ? newCell(depth) : Code.text(dice.of(scope.cells));
    }

    Code newArray(Type type) {
        return dice.percent(30)
                ? Code.text("new ", type, "[", dice.of(4, 5, 8, 33), "]")
                : Code.text("new ", type, "[] {", commas(dice.many(4, 6, () -> leaf(type))), "}");
    }

    private Code leaf(Type type) {
        List<Place> places = scope.placesOf(type);
        List<Array> arrays = scope.arraysOf(type);
        return dice.<Code>menu()
                .add(type == BOOLEAN ? 1 : 3, () -> literal(type))
                .add(!places.isEmpty(), 10, () -> value(type, dice.of(places).code()))
                .add(!arrays.isEmpty(), 3, () -> new Indices(dice, scope).load(dice.of(arrays)))
                .add(!scope.places.isEmpty(), places.isEmpty() ? 8 : 2, () -> {
                    Place place = dice.of(scope.places);
                    return cast(type, value(place.type(), place.code()));
                })
                .choose();
    }

    /** Any value as any type. */
    Code cast(Type type, Code from) {
        if (type == from.type()) {
            return from;
        }
        if (type == BOOLEAN) {
            return value(type, "(", from, dice.of(" > ", " < ", " != "), literal(from.type()), ")");
        }
        return from.type() == BOOLEAN
                ? value(type, "(", from, " ? ", literal(type), " : ", literal(type), ")")
                : value(type, "((", type, ") ", from, ")");
    }

    private String operator(Type type) {
        return type.isFloating()
                ? dice.of("+", "+", "+", "-", "-", "*", "*", "*", "/", dice.of("/", "%"))
                : dice.of("+", "+", "-", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>");
    }

    private Code binary(Type type, int depth) {
        String operator = operator(type);
        // Java widens a narrower operand.
        Type narrower = dice.numeric();
        Type right = narrower.compareTo(type) < 0 && dice.percent(30) ? narrower : type;
        return value(type, "(", of(type, depth), " ", operator, " ", rightOf(operator, right, depth), ")");
    }

    private Code rightOf(String operator, Type type, int depth) {
        if (type.isFloating() || !"/%".contains(operator) || scope.risky && dice.percent(20)) {
            return dice.percent(25) ? literal(type) : of(type, depth);
        }
        return scope.plain || dice.percent(50)
                ? value(type, type.literal(dice.of(1, -1, 2, 3, 7, 8, 10, -5, 127, 1_000_003)))
                : Code.text("(", of(type, depth), " | 1)");
    }

    private Code roundedDivision(Type type, int depth) {
        return value(type, dice.of("Math.floorDiv", "Math.floorMod", type.box() + ".divideUnsigned",
                type.box() + ".remainderUnsigned"), "(", of(type, depth), ", ", rightOf("/", type, depth), ")");
    }

    private Code comparison(int depth) {
        Type type = dice.numeric();
        return value(BOOLEAN, "(", of(type, depth), dice.of(" < ", " <= ", " > ", " >= ", " == ", " != "),
                of(dice.percent(85) ? type : dice.numeric(), depth), ")");
    }

    /** Looks like a minimum or a maximum, which it is not for NaN and zeros. */
    private Code choiceByOrder(Type type) {
        String first = leaf(type).source(false);
        String second = leaf(type).source(false);
        return value(type, "(", first, dice.of(" < ", " <= ", " > ", " >= ", " == "), second, " ? ",
                dice.percent(80) ? first : "-" + first, " : ", second, ")");
    }

    private Code builtin(Type type, int depth) {
        Builtins.Builtin builtin = dice.of(Builtins.giving(type));
        List<Code> operands = builtin.operands().stream().map(operand -> of(operand, depth)).toList();
        return value(type, builtin.name(), "(", commas(operands), ")");
    }

    private Code sideEffect(Place place, int depth) {
        Type type = place.type();
        return dice.<Code>menu()
                .add(1, () -> value(type, "(", place.code(), " = ", of(type, depth), ")"))
                .add(2, () -> value(type, "(", place.code(), update(type, depth), ")"))
                .add(type != BOOLEAN, 1, () -> value(type, "(", place.code(), dice.of("++)", "--)")))
                .add(type != BOOLEAN, 1, () -> value(type, dice.of("(++", "(--"), place.code(), ")"))
                .choose();
    }

    Code call(Helper helper, int depth) {
        List<Object> arguments = new ArrayList<>();
        helper.scalars().forEach(type -> arguments.add(of(type, depth)));
        if (helper.reads() != null) {
            List<Array> arrays = scope.arraysOf(helper.reads());
            arguments.add(arrays.isEmpty() ? newArray(helper.reads()) : dice.of(arrays).name());
        }
        if (helper.wantsCell()) {
            arguments.add(cell(0));
        }
        return value(helper.result(), helper.name(), "(", commas(arguments), ")");
    }

    private Code element(Array array, int depth) {
        return value(array.type(), array.at(index(array, depth)));
    }

    private Code member(Type type, int depth) {
        return dice.percent(50)
                ? value(type, cell(depth), ".exchange(", of(type, depth), ")")
                : value(type, newPair(depth), ".first()");
    }
}
