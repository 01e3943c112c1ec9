package random;

import static random.Code.commas;
import static random.Code.statement;

import java.util.ArrayList;
import java.util.List;
import random.Scope.Array;
import random.Scope.Helper;
import random.Scope.Home;

/** Makes what a class holds beside its kernel, and adds it to the kernel's scope. */
record Members(Dice dice, Scope scope) {
    List<Code> all() {
        List<Code> members = new ArrayList<>();
        if (dice.percent(scope.plain ? 15 : 40)) {
            members.addAll(objects());
        }
        members.addAll(dice.many(0, 1, this::table));
        members.addAll(dice.many(0, scope.plain ? 1 : 2, this::helper));
        return members;
    }

    private List<Code> objects() {
        scope.fields = new Scope.Fields(dice.type(), dice.type());
        Object[] types = {scope.fields.first(), scope.fields.second()};
        return List.of(statement("public record Pair(%s first, %s second) {}\n".formatted(types)), statement("""
                static final class Cell {
                %1$s first;
                %2$s second;

                Cell(%1$s first, %2$s second) {
                this.first = first;
                this.second = second;
                }

                %1$s exchange(%1$s next) {
                %1$s old = first;
                first = next;
                return old;
                }
                }
                """.formatted(types)));
    }

    private Code table() {
        Array table = new Array(dice.type(), dice.name("TABLE"), Home.READ_ONLY);
        scope.arrays.add(table);
        List<Code> elements = dice.many(4, 9, () -> new Expressions(dice, scope).literal(table.type()));
        return statement("static final ", table.type(), "[] ", table.name(), " = {", commas(elements), "};\n");
    }

    private Code helper() {
        Helper helper = new Helper(dice.type(), dice.name("helper"), dice.many(1, 3, dice::type),
                dice.percent(35) ? dice.type() : null, scope.fields != null && dice.percent(50));
        Scope inner = scope.detached();
        inner.result = helper.result();
        inner.risky &= dice.percent(40);
        inner.arrays.addAll(scope.arrays);
        List<String> parameters = new ArrayList<>();
        for (Type type : helper.scalars()) {
            String name = dice.name("p");
            inner.variable(type, name);
            parameters.add(type + " " + name);
        }
        if (helper.reads() != null) {
            inner.arrays.add(new Array(helper.reads(), "source", Home.READ_ONLY));
            parameters.add(helper.reads() + "[] source");
        }
        if (helper.wantsCell()) {
            inner.cell("cell");
            parameters.add("Cell cell");
        }
        List<Code> body = new Statements(dice, inner).several(0, 3, 1);
        scope.helpers.add(helper);
        return statement("static ", helper.result(), " ", helper.name(), "(", commas(parameters), ") {\n", body,
                "return ", new Expressions(dice, inner).any(helper.result()), ";\n}\n");
    }
}
