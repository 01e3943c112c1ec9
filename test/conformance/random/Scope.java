package random;

import java.util.ArrayList;
import java.util.List;

/** What the code at one point can name. A nested scope starts as a copy. */
final class Scope {
    /** A variable, a field, or an element that no other work-item touches. */
    record Place(Type type, Code code, boolean writable) {}

    /** An array that may be read anywhere. Only a parameter can have fewer than 4 elements. */
    record Array(Type type, String name, Home home) {
        Code at(Object index) {
            return home == Home.PARAMETER ? Code.element(name, index) : Code.text(name, "[", index, "]");
        }
    }

    enum Home { PARAMETER, READ_ONLY, PRIVATE }

    /** It takes its scalars, then an array to read if {@code reads} is set, then a cell if it wants one. */
    record Helper(Type result, String name, List<Type> scalars, Type reads, boolean wantsCell) {}

    /** The types in the kernel's class {@code Cell} and in its record {@code Pair}. */
    record Fields(Type first, Type second) {}

    final List<Place> places = new ArrayList<>();
    final List<Array> arrays = new ArrayList<>();
    final List<Helper> helpers = new ArrayList<>();
    /** Small {@code int}s that range analysis can bound: ids, counters and sizes. */
    final List<String> bounded = new ArrayList<>();
    final List<String> cells = new ArrayList<>();
    final List<String> lambdas = new ArrayList<>();
    final List<String> loops = new ArrayList<>();
    /** Null where the kernel has no objects. */
    Fields fields;
    /** Null in a kernel. */
    Type result;
    boolean mayReturn = true;
    /** Whether indices, divisors and references may be left unprotected. */
    boolean risky;
    /** Whether to keep to what leaves no check behind, so that the fastest entry points apply. */
    boolean plain;

    Scope nested() {
        Scope inner = detached();
        inner.places.addAll(places);
        inner.arrays.addAll(arrays);
        inner.bounded.addAll(bounded);
        inner.cells.addAll(cells);
        inner.lambdas.addAll(lambdas);
        inner.loops.addAll(loops);
        inner.result = result;
        inner.mayReturn = mayReturn;
        return inner;
    }

    /** The scope of another method of the same class. */
    Scope detached() {
        Scope other = new Scope();
        other.helpers.addAll(helpers);
        other.fields = fields;
        other.risky = risky;
        other.plain = plain;
        return other;
    }

    void variable(Type type, String name) {
        places.add(new Place(type, Code.text(name), true));
    }

    void readOnly(Type type, Code code) {
        places.add(new Place(type, code, false));
    }

    void boundedInt(String... names) {
        for (String name : names) {
            bounded.add(name);
            readOnly(Type.INT, Code.text(name));
        }
    }

    void cell(String name) {
        cells.add(name);
        places.add(new Place(fields.first(), Code.text(name, ".first"), true));
        places.add(new Place(fields.second(), Code.text(name, ".second"), true));
    }

    List<Place> placesOf(Type type) {
        return places.stream().filter(place -> place.type() == type).toList();
    }

    List<Place> writable() {
        return places.stream().filter(Place::writable).toList();
    }

    List<Array> arraysOf(Type type) {
        return arrays.stream().filter(array -> array.type() == type).toList();
    }
}
