package random;

import static random.Code.block;
import static random.Code.effect;
import static random.Code.statement;
import static random.Code.text;
import static random.Type.BOOLEAN;
import static random.Type.INT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import random.Scope.Array;
import random.Scope.Home;
import random.Scope.Place;

/** Makes statements, and adds what they declare to the scope. */
final class Statements {
    private final Dice dice;
    private final Scope scope;
    private final Expressions values;
    private final Indices indices;

    Statements(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
        values = new Expressions(dice, scope);
        indices = new Indices(dice, scope);
    }

    List<Code> several(int least, int most, int depth) {
        return dice.many(least, most, () -> one(depth));
    }

    /** Keeps the result of each helper, so that none is dead. */
    List<Code> calls() {
        return scope.helpers.stream().map(helper -> declaration(helper.result(), values.call(helper, 1))).toList();
    }

    Code declaration(Type type) {
        return declaration(type, values.any(type));
    }

    private Code declaration(Type type, Code value) {
        String name = dice.name("v");
        scope.variable(type, name);
        return statement(type, " ", name, " = ", value, ";");
    }

    /** Folds every variable into a place, so that a wrong value anywhere shows. */
    List<Code> digestInto(Place digest) {
        List<Code> steps = new ArrayList<>();
        List<Place> seen = new ArrayList<>(scope.writable());
        scope.arrays.stream().filter(array -> array.home() == Home.PRIVATE)
                .forEach(array -> seen.add(new Place(array.type(), array.at(values.index(array, 0)), true)));
        for (Place place : seen) {
            Code value = Code.value(place.type(), place.code());
            Object bits = switch (place.type()) {
                case BOOLEAN -> text("(", value, " ? 1 : 0)");
                case FLOAT -> text("Float.floatToIntBits(", value, ")");
                case DOUBLE -> text("Double.doubleToLongBits(", value, ")");
                default -> value;
            };
            steps.add(statement(digest.code(), " = 31 * ", digest.code(), " + ", bits, ";"));
        }
        return steps;
    }

    /** A loop from {@code first} to below {@code end}, as the optimizer likes them. */
    Code countedLoop(String counter, Object first, Object end, Function<Scope, List<Code>> body) {
        Scope inner = scope.nested();
        inner.boundedInt(counter);
        return statement("for (int ", counter, " = ", first, "; ", counter, " < ", end, "; ", counter, "++) {",
                Code.ITERATION, "\n", block(body.apply(inner)), "}");
    }

    Code assignment() {
        Place place = dice.of(scope.writable());
        return assignment(place.type(), place.code());
    }

    Code assignment(Type type, Code target) {
        return dice.percent(45)
                ? effect(type, target, " = ", values.any(type))
                : effect(type, target, values.update(type, dice.between(1, 2)));
    }

    private Code one(int depth) {
        boolean rich = !scope.plain;
        boolean deep = depth > 0;
        int next = depth - 1;
        List<Array> own = scope.arrays.stream().filter(array -> array.home() == Home.PRIVATE).toList();
        return dice.<Code>menu()
                .add(scope.writable().size() < 4 ? 12 : 4, () -> declaration(dice.type()))
                .add(!scope.writable().isEmpty(), 14, this::assignment)
                .add(deep, 6, () -> branch(next))
                .add(deep && rich, 6, () -> loop(next))
                .add(deep && rich, 2, () -> switchStatement(next))
                .add(!scope.loops.isEmpty(), 4, () -> when(dice.of("break ", "continue "), dice.of(scope.loops), ";"))
                .add(scope.mayReturn, 1, () -> when("return", scope.result == null ? "" : text(" ",
                        values.of(scope.result, 1)), ";"))
                .add(rich, 2, this::privateArray)
                .add(!own.isEmpty(), 6, () -> store(dice.of(own)))
                .add(rich && !scope.arrays.isEmpty(), 1, this::arrayReference)
                .add(scope.fields != null, 3, this::cellDeclaration)
                .add(!scope.cells.isEmpty(), 2, () -> statement(dice.of(scope.cells), " = ", values.cell(1), ";"))
                .add(rich && scope.fields != null, 1, this::lambda)
                .add(scope.risky, 1, this::fault)
                .choose();
    }

    private List<Code> body(Scope inner, int depth) {
        return new Statements(dice, inner).several(1, 3, depth);
    }

    private Code when(Object... jump) {
        return statement("if (", values.of(BOOLEAN, 1), ") {\n", List.of(jump), "\n}");
    }

    private Code branch(int depth) {
        Code test = dice.percent(35) ? indices.condition() : values.any(BOOLEAN);
        return statement("if (", test, ") {\n", block(body(scope.nested(), depth)),
                dice.percent(50) ? text("} else {\n", block(body(scope.nested(), depth))) : "", "}");
    }

    private Code switchStatement(int depth) {
        List<Code> arms = new ArrayList<>();
        int gap = dice.of(1, 1, 3);
        for (int arm = dice.between(1, 3); arm >= 0; arm--) {
            arms.add(statement(arm == 0 ? "default" : "case " + (arm * gap - 2), ": {\n",
                    block(body(scope.nested(), depth)), dice.percent(65) ? statement("break;") : "", "}"));
        }
        return statement("switch (", values.of(INT, 1), " % ", 4 * gap, ") {\n", arms, "}");
    }

    /** A rehearsal drops the launches in which a loop runs on and on. */
    private Code loop(int depth) {
        String label = dice.name("loop");
        String k = dice.name("k");
        Scope inner = scope.nested();
        inner.loops.add(label);
        Object iterations = dice.percent(50) ? dice.between(1, 6)
                : text("(", dice.percent(50) ? indices.natural(1) : values.of(INT, 1), " & 7)");
        Code head = text("for (int ", k, " = ");
        Code start = dice.<Code>menu()
                .add(5, () -> text(head, dice.of(0, 0, 1), "; ", k, dice.of(" < ", " <= "), iterations, "; ", k,
                        dice.of("++", "++", " += 2", " += 3"), ")"))
                .add(2, () -> text(head, iterations, "; ", k, dice.of(" > 0; ", " >= 0; "), k,
                        dice.of("--", " -= 2", " = " + k + " / 2 - 1"), ")"))
                .add(2, () -> {
                    String from = (scope.risky ? indices.any(1) : indices.natural(1)).source(false);
                    return text(head, from, "; ", k, dice.of(" < ", " <= ", " != "), from, " + 4; ", k,
                            dice.of("++", " += 2"), ")");
                })
                .add(1, () -> Code.NOTHING)
                .add(!scope.arrays.isEmpty(), 1, () -> null)
                .choose();
        if (start == null) {
            Array array = dice.of(scope.arrays);
            inner.variable(array.type(), k);
            return statement(label, ": for (", array.type(), " ", k, " : ", array.name(), ") {", Code.ITERATION, "\n",
                    block(body(inner, depth)), "}");
        }
        inner.boundedInt(k);
        if (start != Code.NOTHING) {
            return statement(label, ": ", start, " {", Code.ITERATION, "\n", block(body(inner, depth)), "}");
        }
        Code test = text("(", k, "++ < ", iterations, " && ", values.of(BOOLEAN, 1), ")");
        Code iteration = text("{", Code.ITERATION, "\n", block(body(inner, depth)), "}");
        return statement("int ", k, " = 0;\n", label, ": ",
                dice.percent(50) ? text("while ", test, " ", iteration) : text("do ", iteration, " while ", test, ";"));
    }

    private Code privateArray() {
        Array array = new Array(dice.type(), dice.name("a"), Home.PRIVATE);
        Code made = statement(array.type(), "[] ", array.name(), " = ", values.newArray(array.type()), ";");
        scope.arrays.add(array);
        return made;
    }

    private Code store(Array array) {
        return assignment(array.type(), array.at(values.index(array, 1)));
    }

    private Code arrayReference() {
        Array first = dice.of(scope.arrays);
        Array second = dice.of(scope.arraysOf(first.type()));
        boolean writable = first.home() == Home.PRIVATE && second.home() == Home.PRIVATE;
        Array chosen = new Array(first.type(), dice.name("r"), writable ? Home.PRIVATE : Home.READ_ONLY);
        Code made = statement(first.type(), "[] ", chosen.name(), " = ", values.of(BOOLEAN, 1), " ? ", first.name(),
                " : ", second.name(), ";");
        scope.arrays.add(chosen);
        return made;
    }

    private Code cellDeclaration() {
        Object other = scope.risky && dice.percent(30) ? "null" : values.cell(0);
        Code cell = dice.percent(50) ? values.newCell(1)
                : text(values.of(BOOLEAN, 1), " ? ", values.cell(0), " : ", other);
        String name = dice.name("c");
        scope.cell(name);
        return statement("Cell ", name, " = ", cell, ";");
    }

    private Code lambda() {
        String captured = dice.name("kept");
        String name = dice.name("f");
        String argument = dice.name("p");
        Scope inside = scope.detached();
        inside.readOnly(INT, text(captured));
        inside.variable(INT, argument);
        Expressions bodies = new Expressions(dice, inside);
        Code made = statement("int ", captured, " = ", values.of(INT, 1), ";\n",
                "java.util.function.IntUnaryOperator ", name, " = ", values.of(BOOLEAN, 1), " ? ", argument, " -> ",
                bodies.of(INT, 2), " : ", argument, " -> ", bodies.of(INT, 1), ";");
        scope.lambdas.add(name);
        return made;
    }

    private Code fault() {
        Code test = text(values.of(BOOLEAN, 1), " && ", indices.condition());
        return dice.percent(50)
                ? statement("assert !(", test, ");")
                : statement("if (", test, ") {\nthrow new IllegalArgumentException(\"thrown\");\n}");
    }
}
