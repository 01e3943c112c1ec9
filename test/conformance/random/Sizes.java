package random;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The sizes that a {@link Draft} names, and their values in each launch. */
final class Sizes {
    enum Style {
        /** Multiples of 16, which every alignment accepts. */
        ROUND,
        AWKWARD,
        /** Less than any tile, and the least that the kernel allows. */
        TINY
    }

    private final Dice dice;
    private final Map<String, Integer> most = new LinkedHashMap<>();
    private final Map<String, Integer> least = new HashMap<>();
    private final Map<String, List<String>> derived = new LinkedHashMap<>();
    private final List<String> factors = new ArrayList<>(List.of("1"));

    Sizes(Dice dice) {
        this.dice = dice;
    }

    /** A parameter from 1 to {@code limit}, or now and then a literal. The kernel's work grows with it. */
    String free(String name, int limit) {
        if (dice.percent(10)) {
            return constant(Math.min(limit, dice.of(3, 8, 16, 20, 32, 37, 64)));
        }
        most.put(name, limit);
        least.put(name, 1);
        factors.add(name);
        return name;
    }

    /** A literal that the kernel's work grows with. */
    String constant(int value) {
        factors.add(String.valueOf(value));
        return String.valueOf(value);
    }

    /** A parameter for which each launch takes one of the formulas; a round launch takes the first. */
    String derived(String name, String... formulas) {
        derived.put(name, List.of(formulas));
        return name;
    }

    void atLeast(String size, int value) {
        least.replace(size, value);
    }

    List<String> freeNames() {
        return List.copyOf(most.keySet());
    }

    List<String> names() {
        return Stream.concat(most.keySet().stream(), derived.keySet().stream()).toList();
    }

    /** How often the innermost statement runs, roughly. */
    String work() {
        return String.join(" * ", factors);
    }

    /** Makes sizes small until they fit, and those that are to be {@code large} last. */
    Map<String, Integer> choose(Style style, List<String> large, Predicate<Map<String, Integer>> fits) {
        Map<String, Integer> values = new HashMap<>();
        most.forEach((name, limit) -> set(values, name, large.contains(name) ? large(style, limit) : usual(style)));
        derive(style, values);
        List<String> order = new ArrayList<>(dice.shuffled(freeNames()));
        order.sort(Comparator.comparing(large::contains));
        for (String name : Stream.concat(order.stream(), order.stream()).toList()) {
            if (fits.test(values)) {
                break;
            }
            set(values, name, style == Style.ROUND && values.get(name) > 16 ? 16 : dice.between(2, 9));
            derive(style, values);
        }
        return values;
    }

    private void set(Map<String, Integer> values, String name, int value) {
        values.put(name, Math.max(least.get(name), Math.min(most.get(name), value)));
    }

    private void derive(Style style, Map<String, Integer> values) {
        derived.forEach((name, formulas) -> values.put(name,
                (int) Formula.valueOf(style == Style.ROUND ? formulas.get(0) : dice.of(formulas), values)));
    }

    private int usual(Style style) {
        return switch (style) {
            case ROUND -> dice.of(16, 16, 32, 48, 64, 128);
            case AWKWARD -> dice.percent(60) ? dice.between(5, 70) : dice.of(16, 32, 64, 128) + dice.of(-1, 1, 2, 4);
            case TINY -> dice.of(0, 0, 1, 2, 3, 4, 7);
        };
    }

    /** Half of these lie at a power of two, where a tile or a chunk ends. */
    private int large(Style style, int limit) {
        int value = dice.between(limit / dice.of(2, 2, 8), limit);
        if (dice.percent(50)) {
            return Integer.highestOneBit(value) + (style == Style.ROUND ? dice.of(0, 16) : dice.of(-1, 1, 1, 3));
        }
        return style == Style.ROUND && value > 16 ? value & -16 : value;
    }
}
