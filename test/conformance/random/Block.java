package random;

import static random.Code.block;
import static random.Code.effect;
import static random.Code.statement;
import static random.Code.text;
import static random.Code.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The statements of a {@link Draft} between two braces, as they are written. */
final class Block {
    final Scope scope;
    final Terms terms;
    private final Dice dice;
    private final List<Code> steps = new ArrayList<>();

    Block(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
        terms = new Terms(dice, scope);
    }

    Code code() {
        return text(steps);
    }

    void add(Object... parts) {
        steps.add(statement(parts));
    }

    /** Gives a value a name, by which random expressions may use it too. */
    Code let(Code value) {
        String name = dice.name("t");
        add(value.type(), " ", name, " = ", value, ";");
        scope.readOnly(value.type(), text(name));
        return value(value.type(), name);
    }

    /** The same for an index or a coordinate, which the shrinker must not change. */
    String index(String formula) {
        String name = dice.name("at");
        add("int ", name, " = ", formula, ";");
        return name;
    }

    /** Declares a variable, and gives it as a target. */
    Code variable(Code initial) {
        String name = dice.name("v");
        add(initial.type(), " ", name, " = ", initial, ";");
        scope.variable(initial.type(), name);
        return value(initial.type(), name);
    }

    /** {@code target} is a variable or an element, and {@code operator} is such as {@code =} or {@code +=}. */
    void assign(Code target, String operator, Code value) {
        steps.add(effect(target.type(), target.source(false), " ", operator, " ", value));
    }

    /** Stores to an element of the work-item's own: always or under a condition, and perhaps as an update. */
    void store(Code target, Code value) {
        Code stored = terms.as(target.type(), value);
        String update = target.type() == Type.BOOLEAN ? "^=" : dice.of("+=", "-=", "*=");
        Consumer<Block> store = inner -> inner.assign(target, dice.percent(15) ? update : "=", stored);
        if (dice.percent(25)) {
            when(terms.test(value), store);
        } else {
            store.accept(this);
        }
    }

    void when(Object condition, Consumer<Block> body) {
        add("if (", condition, ") {\n", nested(body), "}");
    }

    void when(Object condition, Consumer<Block> body, Consumer<Block> otherwise) {
        add("if (", condition, ") {\n", nested(body), "} else {\n", nested(otherwise), "}");
    }

    void loop(String counter, Object first, String end, Consumer<Block> body) {
        loop(counter, "%1$s = %2$s; %1$s < %3$s; %1$s++".formatted(counter, first, end), body);
    }

    void loop(String counter, String header, Consumer<Block> body) {
        add("for (int ", header, ") {\n", nested(inner -> {
            inner.scope.readOnly(Type.INT, text(counter));
            body.accept(inner);
        }), "}");
    }

    /** Now and then adds statements of any kind that leaves no check. */
    void digress() {
        if (dice.percent(12)) {
            steps.addAll(new Statements(dice, scope).several(1, 2, 1));
        }
    }

    private Code nested(Consumer<Block> body) {
        Block inner = new Block(dice, scope.nested());
        body.accept(inner);
        return block(inner.steps);
    }
}
