package random;

import static random.Code.statement;
import static random.Code.text;
import static random.Code.value;
import static random.Type.BOOLEAN;
import static random.Type.DOUBLE;
import static random.Type.FLOAT;
import static random.Type.INT;
import static random.Type.LONG;

import java.util.List;
import random.Parameters.Kind;

/** Plain updates of elements that work-items share. Those of one array commute, so their order does not show. */
record Updates(Dice dice, Scope scope, Parameters parameters) {
    /** Each list holds spellings that commute with each other, of the element {@code E} and a value {@code V}. */
    private static final List<List<String>> OF_INTEGERS = List.of(
            List.of("E += V;", "E -= V;", "E++;", "--E;", "E = V + E;", "E = E + V + 1;",
                    "{\nvar old = E;\nE = old + V;\n}", "{\nE += V;\nE -= 3;\n}",
                    "{\nvar sum = E;\nfor (int n2 = 0; n2 < 3; n2++) {\nsum += V;\n}\nE = sum;\n}",
                    "{\nif (V > 0) {\nE++;\n}\nE += V;\n}", "if (V > 0) {\nE++;\n} else {\nE += V;\n}"),
            List.of("E = Math.max(E, V);", "if (V > E) {\nE = V;\n}", "E = E >= V ? E : V;", "if (E <= V) {\nE = V;\n}"),
            List.of("E = Math.min(V, E);", "if (E > V) {\nE = V;\n}", "E = V < E ? V : E;"),
            List.of("E &= V;"), List.of("E |= V;"), List.of("E ^= V;", "E = ~E;"), List.of("E *= V | 1;", "E = -E;"),
            List.of("E = E * 31 + 7;"), List.of("if (E < 40) {\nE++;\n}",
                    "if (V != 1 && E < 40 && V != 2) {\nE++;\n}", "E = V != 1 && E < 40 ? E + 1 : E;"),
            List.of("{\nE++;\nif (E >= 7) {\nE = 0;\n}\n}"));
    private static final List<List<String>> OF_REALS = List.of(
            List.of("E = Math.max(E, V);"), List.of("E = Math.min(V, E);"), List.of("E++;", "E += 1;"),
            List.of("if (E < 40) {\nE = E * 3 + 1;\n}"));
    private static final List<List<String>> OF_BOOLEANS = List.of(
            List.of("E |= V;", "E = E || V;", "if (V) {\nE = true;\n}"), List.of("E &= V;", "E = E && V;"));

    /** Updates a new array. {@code places} are indices that several work-items have. */
    List<Code> ofNewArray(List<String> places) {
        Type type = dice.of(INT, INT, INT, LONG, FLOAT, DOUBLE, BOOLEAN);
        List<String> spellings = dice.of(type == BOOLEAN ? OF_BOOLEANS : type.isFloating() ? OF_REALS : OF_INTEGERS);
        Kind kind = type.isFloating() && spellings.contains("E++;") ? Kind.COUNTS : Kind.BINS;
        String array = parameters.add(kind, type, dice.name("bins"));
        return dice.many(1, 2, () -> dice.percent(25)
                ? new Statements(dice, scope).countedLoop(dice.name("k"), 0, "depth % 4",
                        inner -> List.of(one(inner, type, array, dice.of(spellings), places)))
                : one(scope, type, array, dice.of(spellings), places));
    }

    private Code one(Scope inner, Type type, String array, String spelling, List<String> places) {
        Expressions values = new Expressions(dice, inner);
        String key = dice.name("key");
        String operand = dice.name("v");
        Code element = Code.element(array, key);
        List<Object> update = List.of(spelling.split("(?=[EV])|(?<=[EV])")).stream()
                .<Object>map(part -> part.equals("E") ? element : part.equals("V") ? operand : part).toList();
        // Rows that overlap only in some launches get an atomic in fewer cases; the other launches are refused.
        boolean mayOverlap = places.contains("y") && (type == INT || type == FLOAT) && !spelling.matches("(?s).*[?&].*");
        Code index = dice.percent(50) ? text(values.of(INT, 1), " & 3")
                : text(mayOverlap && dice.percent(30) ? "y * depth + x" : dice.of(places));
        // A rehearsal must see what the element held, since that may be subnormal.
        Code look = type.isFloating() ? text(type, " ", dice.name("held"), " = ", value(type, element), ";\n") : text();
        return statement("if (", dice.percent(70) ? "true" : values.any(BOOLEAN), ") {\nint ", key, " = ", index, ";\n",
                type, " ", operand, " = ", value(type, values.of(type, 1)), ";\n", look, update, "\n}");
    }
}
