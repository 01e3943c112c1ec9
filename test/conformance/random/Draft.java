package random;

import static random.Code.text;
import static random.Code.value;
import static random.Type.BYTE;
import static random.Type.CHAR;
import static random.Type.FLOAT;
import static random.Type.INT;
import static random.Type.LONG;
import static random.Type.SHORT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import oracle.Oracle.Extent;
import random.Axes.Axis;
import random.Parameters.Kind;
import random.Parameters.Parameter;

/**
 * A kernel of a kind that has a schedule, as a family writes it. The family gives each array's shape in terms of
 * the {@link Sizes}, so launches may be large without a rehearsal having to find the lengths.
 */
final class Draft {
    /**
     * An array parameter, whose sizes come slowest first.
     *
     * @param range formulas for the least element and one past the greatest, or none for any data
     * @param spoilers formulas for elements that fail a check
     */
    record Operand(Parameter parameter, List<String> shape, List<String> range, List<String> spoilers) {
        Code at(Object index) {
            return value(parameter.type(), parameter.name(), "[", index, "]");
        }

        String length() {
            return String.join(" * ", shape);
        }
    }

    final Dice dice;
    final Sizes sizes;
    final Block body;
    final List<Operand> operands = new ArrayList<>();
    /** Arrays that a launch may pass as one without making a race. */
    final List<List<Operand>> aliases = new ArrayList<>();
    Axes axes;
    private final List<Parameter> scalars = new ArrayList<>();
    private final Type element;
    /** Whether it may have checks that no guard can remove. */
    private final boolean risky;

    private Draft(Dice dice) {
        this.dice = dice;
        sizes = new Sizes(dice);
        body = new Block(dice, new Scope());
        body.scope.plain = true;
        body.scope.mayReturn = false;
        element = dice.percent(40) ? dice.of(FLOAT, FLOAT, INT, BYTE) : dice.of(Type.values());
        risky = dice.percent(50);
    }

    static Case kernel(String name, String shape, Dice dice, Consumer<Draft> family) {
        Draft draft = new Draft(dice);
        List<Code> members = dice.percent(15) ? new Members(dice, draft.body.scope).all() : List.of();
        family.accept(draft);
        List<Parameter> parameters = new ArrayList<>(draft.scalars);
        draft.sizes.names().stream().filter(size -> !draft.axes.queries(size))
                .forEach(size -> parameters.add(new Parameter(Kind.SIZE, INT, size)));
        draft.operands.forEach(operand -> parameters.add(operand.parameter()));
        Code tree = text(text(members), draft.axes.around(draft.body.code()));
        return new Case(name, shape, Extent.SCHEDULES, parameters, tree, new Launches(draft, draft.scalars).all())
                .withoutUnusedParameters();
    }

    /** Gives the kernel a work-item for each point of the axes. */
    void over(List<Axis> all) {
        axes = new Axes(dice, all, sizes.freeNames());
        all.forEach(axis -> body.scope.boundedInt(axis.id()));
    }

    /** Mostly the same throughout a kernel. */
    Type type() {
        return dice.percent(75) ? element : dice.of(Type.values());
    }

    Code scalar(Type type) {
        scalars.add(new Parameter(Kind.SCALAR, type, dice.name("s")));
        return value(type, scalars.get(scalars.size() - 1).name());
    }

    Operand array(Kind kind, String stem, Type type, List<String> shape) {
        return add(new Operand(new Parameter(kind, type, dice.name(stem)), shape, List.of(), List.of()));
    }

    /** Holds numbers from {@code least} to below {@code end}, but for some {@code spoilers} in some launches. */
    Operand numbers(String stem, Type type, List<String> shape, String least, String end, String... spoilers) {
        return add(new Operand(new Parameter(Kind.SHARED, type, dice.name(stem)), shape, List.of(least, end),
                List.of(spoilers)));
    }

    /** What is read at an index: the element of a new array, or a value that takes a check to get from it. */
    Function<String, Code> source(Type type, List<String> shape) {
        if (wantsCheck()) {
            return dice.percent(60) ? gather(type, shape) : quotient(type, shape);
        }
        return array(Kind.SHARED, "in", type, shape)::at;
    }

    Function<String, Code> gather(Type type, List<String> shape) {
        // For unsigned keys a guard replaces the check, and a short table fails that guard. So they are rare.
        Type key = dice.percent(5) ? CHAR : dice.of(INT, INT, INT, BYTE, SHORT);
        String mask = key == BYTE && dice.percent(40) ? " & 255" : "";
        String length = !mask.isEmpty() && dice.percent(75) ? "256" : dice.of("5", "16", "100");
        Operand table = array(Kind.SHARED, "table", type, List.of(length));
        Operand keys = numbers("keys", key, shape, "0", length, length, length + " + 9", "-1", "-77");
        return index -> table.at(text(keys.at(index), mask));
    }

    /** Reads the point of these axes from a new array. */
    Code load(Block block, Type type, List<Axis> at) {
        return block.let(source(type, shapeOf(at)).apply(index(at)));
    }

    /** The point of these axes in a new array, which must belong to one work-item. */
    Code output(Type type, List<Axis> at) {
        return array(Kind.OWNED, "out", type, shapeOf(at)).at(index(at));
    }

    /** May add an assertion or a throw, on the point of these axes in a new array. */
    void mayCheck(Block block, List<Axis> at) {
        if (!wantsCheck()) {
            return;
        }
        Code level = numbers("levels", dice.of(INT, BYTE, FLOAT), shapeOf(at), "0", "9", "-1").at(index(at));
        if (dice.percent(50)) {
            block.add("assert ", level, " >= 0;");
        } else {
            block.add("if (", level, " < 0) {\nthrow new IllegalStateException(\"negative\");\n}");
        }
    }

    /** One of the ways to write the index of a point. An axis's id is any formula that binds as tightly as a name. */
    String index(List<Axis> at) {
        if (axes.flatId(at) != null && dice.percent(60)) {
            return axes.flatId(at);
        }
        String index = at.get(0).id();
        int spelling = dice.between(0, 5);
        if (spelling == 0) {
            return String.join(" + ", IntStream.range(0, at.size()).mapToObj(i -> at.get(i).id()
                    + (i + 1 < at.size() ? " * " + Axes.product(at.subList(i + 1, at.size())) : "")).toList());
        }
        for (int i = 1; i < at.size(); i++) {
            index = (spelling == 1 ? "%3$s + %2$s * %1$s" : "%s * %s + %s")
                    .formatted(i > 1 ? "(" + index + ")" : index, at.get(i).size(), at.get(i).id());
        }
        return index;
    }

    /** The same axis in an array whose rows may be padded. */
    Axis pitched(Axis axis) {
        return new Axis(axis.id(), sizes.derived(dice.name("pitch"), axis.size() + dice.of("", " + 16"), axis.size(),
                axis.size() + " + 3", axis.size() + " + 4"));
    }

    static List<String> shapeOf(List<Axis> axes) {
        return axes.stream().map(Axis::size).toList();
    }

    private Function<String, Code> quotient(Type type, List<String> shape) {
        Operand divisors = numbers("divisors", dice.of(INT, INT, LONG, BYTE), shape, "1", "50", "0");
        String operator = dice.of("/", "%");
        return index -> body.terms.as(type, Terms.apply(Terms.literal(divisors.parameter().type().promoted(), 1009),
                operator, divisors.at(index)));
    }

    /** The first check comes readily, and later ones test the order of faults. */
    private boolean wantsCheck() {
        return risky && dice.percent(operands.stream().allMatch(operand -> operand.spoilers().isEmpty()) ? 55 : 25);
    }

    private Operand add(Operand operand) {
        operands.add(operand);
        return operand;
    }
}
