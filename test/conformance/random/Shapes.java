package random;

import static random.Code.effect;
import static random.Code.statement;
import static random.Code.text;
import static random.Code.value;
import static random.Type.INT;
import static random.Type.LONG;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import oracle.Oracle.Extent;
import random.Parameters.Kind;
import random.Scope.Array;
import random.Scope.Home;
import random.Scope.Place;

/** Makes a kernel. Each shape is a frame that some pass takes, filled with anything that the language has. */
final class Shapes {
    private final Dice dice;
    private final Scope scope = new Scope();
    private final Parameters parameters = new Parameters();
    private final Statements statements;
    private final Expressions values;
    private final List<Code> members = new ArrayList<>();
    private final Frame frame;
    /** The work-item's element of an array of records, if it has one. */
    private Code pair;

    private Shapes(long seed) {
        dice = new Dice(seed);
        statements = new Statements(dice, scope);
        values = new Expressions(dice, scope);
        frame = new Frame(dice, scope, parameters);
    }

    static Case generate(long seed) {
        return new Shapes(seed).kernel("Seed" + seed, seed % 8 == 0 ? Extent.BOTH_LEVELS : Extent.OPTIMIZED);
    }

    private Case kernel(String name, Extent extent) {
        Map.Entry<String, Code> shape = dice.<Map.Entry<String, Code>>menu()
                .add(32, () -> Map.entry("free", free()))
                .add(8, () -> Map.entry("updates", updates()))
                .add(18, () -> Map.entry("map", map()))
                .add(12, () -> Map.entry("rows", rows()))
                .add(9, () -> Map.entry("group", group()))
                .choose();
        Case made = new Case(name, shape.getKey(), extent, parameters.list(), text(text(members), shape.getValue()),
                List.of()).withoutUnusedParameters();
        return made.with(dice.many(4, 5, () -> new Trials(dice, made.parameters()).on(frame.grid(), frame.stride)));
    }

    /** Anything that the language has. */
    private Code free() {
        begin(false, dice.percent(30));
        Supplier<Code> body = () -> {
            owned(dice.percent(25) ? 2 : 1);
            return text(statements.several(1, 3, 2), statements.calls(), statements.several(1, 3, 2), digest());
        };
        return dice.percent(70) ? frame.line(body) : frame.plane(body);
    }

    /** Element by element, for the wide entry point. */
    private Code map() {
        begin(true, dice.percent(10));
        Supplier<Code> body = () -> {
            owned(1);
            return text(statements.calls(), statements.several(1, 3, 1), results());
        };
        return dice.percent(70) ? frame.line(body) : frame.plane(body);
    }

    /** A loop along a row, for batched checks, promoted elements and vector loads. */
    private Code rows() {
        begin(true, dice.percent(30));
        return frame.line(() -> {
            owned(1);
            String starts = parameters.add(Kind.OFFSETS, INT, "starts");
            String columns = parameters.add(Kind.OFFSETS, INT, "columns");
            Array along = shared();
            Array gathered = shared();
            boolean ragged = dice.percent(50);
            Object index = ragged ? "k" : "i * depth + k";
            Code sum = statements.declaration(along.type());
            Object first = ragged ? Code.element(starts, "i") : dice.of(0, 0, 1);
            Object end = ragged ? Code.element(starts, "i + 1") : "depth";
            Code loop = statements.countedLoop("k", first, end, inner -> {
                List<Place> loads = new ArrayList<>(List.of(new Place(along.type(), along.at(index), false)));
                if (dice.percent(50)) {
                    loads.add(new Place(gathered.type(), gathered.at(Code.element(columns, index)), false));
                }
                inner.plain = dice.percent(80);
                return accumulate(inner, loads);
            });
            return text(sum, loop, digest());
        });
    }

    /** Updates of shared elements, which the compiler must make atomic. */
    private Code updates() {
        begin(true, false);
        Updates updates = new Updates(dice, scope, parameters);
        Function<List<String>, Code> body = places -> text(statements.several(0, 2, 1),
                dice.many(1, 3, () -> updates.ofNewArray(places)), output(INT), " = 1;\n");
        return dice.percent(60)
                ? frame.line(() -> body.apply(List.of("0", "2", "i / 4", "i % 3", "i >> 1", "i * depth % 7")))
                : frame.plane(() -> body.apply(List.of("1", "x", "y", "x + y", "y * 2 + x")));
    }

    /** Rounds in which a group writes its local array, waits, reads it and waits. */
    private Code group() {
        begin(false, dice.percent(25));
        Code ids = frame.groups();
        owned(1);
        Type type = dice.type();
        Array tile = new Array(type, parameters.add(Kind.LOCAL, type, "tile"), Home.READ_ONLY);
        List<Code> before = statements.several(1, 2, 1);
        Function<Scope, List<Code>> round = outer -> {
            Code write = new Statements(dice, outer).assignment(type, text("tile[lane]"));
            Scope reading = outer.nested();
            reading.arrays.add(tile);
            Place neighbour = new Place(type, tile.at(dice.of("(lane + 1) % lanes", "lanes - 1 - lane", "0")), false);
            return List.of(write, text("GPU.local_barrier();\n{\n", accumulate(reading, List.of(neighbour)),
                    new Statements(dice, reading).several(0, 2, 1), "}\nGPU.local_barrier();\n"));
        };
        return text(ids, before, dice.many(1, 2, () -> dice.percent(50) ? text(round.apply(scope))
                : statements.countedLoop(dice.name("round"), 0, "depth % 4", round)), digest());
    }

    private void begin(boolean plain, boolean risky) {
        scope.plain = plain;
        scope.risky = risky;
        members.addAll(new Members(dice, scope).all());
        scope.boundedInt(parameters.add(Kind.SIZE, INT, "depth"));
        for (Type type : dice.many(1, 3, dice::type)) {
            scope.readOnly(type, text(parameters.add(Kind.SCALAR, type, dice.name("s"))));
        }
        dice.many(0, plain ? 1 : 2, this::shared);
    }

    private Array shared() {
        Type type = dice.type();
        Array array = new Array(type, parameters.add(Kind.SHARED, type, dice.name("in")), Home.PARAMETER);
        scope.arrays.add(array);
        return array;
    }

    /** Gives each work-item {@code stride} elements of some arrays, which a launch may alias. */
    private void owned(int stride) {
        frame.stride = stride;
        for (int left = dice.between(1, 3); left > 0; left--) {
            Type type = dice.type();
            String name = parameters.add(Kind.OWNED, type, dice.name("own"));
            boolean writable = left == 1 || dice.percent(40);
            for (int k = 0; k < stride; k++) {
                scope.places.add(new Place(type, Code.element(name, frame.element(k)), writable));
            }
        }
        if (scope.fields != null && dice.percent(50)) {
            pair = Code.element(parameters.add(Kind.OWNED, null, "pairs"), frame.element(0));
            scope.readOnly(scope.fields.first(), text(pair, ".first()"));
            scope.readOnly(scope.fields.second(), text(pair, ".second()"));
        }
    }

    /** Stores a hash of all that the work-item has computed. */
    private Code digest() {
        scope.variable(LONG, "hash");
        List<Code> steps = statements.digestInto(scope.places.remove(scope.places.size() - 1));
        return text(statement("long hash = 1;"), steps, replacedPair(), statement(output(LONG), " = hash;"));
    }

    /** Stores each variable in an array of its own type, which keeps the kernel simple. */
    private Code results() {
        List<Code> stores = new ArrayList<>();
        for (Place place : scope.writable()) {
            if (place.code().role() != Code.Role.ELEMENT && stores.size() < 3) {
                stores.add(statement(output(place.type()), " = ", value(place.type(), place.code()), ";"));
            }
        }
        Type type = dice.type();
        return text(stores, replacedPair(), effect(type, output(type), " = ", values.any(type)));
    }

    private Code replacedPair() {
        return pair == null || dice.percent(40) ? Code.NOTHING : statement(pair, " = ", values.newPair(1), ";");
    }

    private Code output(Type type) {
        return Code.element(parameters.add(Kind.OWNED, type, dice.name("out")), frame.element(0));
    }

    /** Updates the latest variable, or any other, with what was loaded. */
    private List<Code> accumulate(Scope inner, List<Place> loads) {
        Place sum = inner.writable().get(inner.writable().size() - 1);
        Expressions expressions = new Expressions(dice, inner);
        List<Code> steps = new ArrayList<>();
        List<Object> term = new ArrayList<>();
        for (Place load : loads) {
            String name = dice.name("t");
            steps.add(statement(load.type(), " ", name, " = ", value(load.type(), load.code()), ";"));
            inner.readOnly(load.type(), text(name));
            term.add(term.isEmpty() ? "" : sum.type() == Type.BOOLEAN ? " ^ " : dice.of(" * ", " * ", " + ", " - "));
            Code operand = expressions.cast(sum.type(), value(load.type(), name));
            // A rehearsal must see each product, since one may be subnormal.
            term = new ArrayList<>(List.of(value(sum.type().isNarrow() ? INT : sum.type(), "(", term, operand, ")")));
        }
        steps.add(effect(sum.type(), sum.code(), sum.type() == Type.BOOLEAN ? " ^= " : " += ", term));
        steps.addAll(new Statements(dice, inner).several(0, 1, 1));
        return steps;
    }
}
