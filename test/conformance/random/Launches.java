package random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import random.Draft.Operand;
import random.Parameters.Kind;
import random.Parameters.Parameter;
import random.Sizes.Style;

/** Chooses the launches of a {@link Draft}: round, awkward and tiny ones, and each size past a tile in turn. */
record Launches(Draft draft, List<Parameter> scalars) {
    private enum Twist { NONE, SPOILED, ALIASED, SHORT }

    /** These keep the JVM quick, and a product may still have two tiles each way and three chunks. */
    private static final int MOST_WORK = 1_200_000;
    private static final int MOST_ITEMS = 40_000;
    private static final int MOST_LENGTH = 120_000;

    List<Trial> all() {
        Dice dice = draft.dice;
        List<String> free = draft.sizes.freeNames();
        List<Trial> trials = new ArrayList<>();
        for (Style style : Style.values()) {
            trials.add(one(style, List.of(), Twist.NONE));
        }
        for (String size : dice.shuffled(free).subList(0, Math.min(3, free.size()))) {
            trials.add(one(dice.of(Style.ROUND, Style.AWKWARD), List.of(size), Twist.NONE));
        }
        trials.add(one(dice.of(Style.ROUND, Style.AWKWARD), free, Twist.NONE));
        if (draft.operands.stream().anyMatch(operand -> !operand.spoilers().isEmpty())) {
            for (Style style : List.of(Style.ROUND, Style.AWKWARD, dice.of(Style.values()))) {
                trials.add(one(style, free.stream().filter(size -> dice.percent(25)).toList(), Twist.SPOILED));
            }
        }
        // These two should reach only `general`, which costs the driver one more compilation.
        if (dice.percent(draft.aliases.isEmpty() ? 15 : 40)) {
            trials.add(one(Style.ROUND, List.of(), Twist.SHORT));
            if (!draft.aliases.isEmpty()) {
                trials.add(one(Style.ROUND, List.of(), Twist.ALIASED));
            }
        }
        return trials;
    }

    private Trial one(Style style, List<String> large, Twist twist) {
        Dice dice = draft.dice;
        Map<String, Integer> sizes = draft.sizes.choose(style, large, this::fits);
        Map<String, String> values = new TreeMap<>();
        sizes.forEach((name, size) -> values.put(name, size.toString()));
        scalars.forEach(scalar -> values.put(scalar.name(), dice.of("2", "3", "-1", "5")));

        boolean misaligned = style != Style.ROUND && dice.percent(20);
        // All arrays are spoiled at about the same place, so that one work-item fails several checks.
        double place = dice.of(0.0, 1.0, dice.between(0, 999) / 1000.0, dice.between(0, 999) / 1000.0);
        Operand shortened = twist == Twist.SHORT ? dice.of(draft.operands) : null;
        Map<String, Integer> lengths = new TreeMap<>();
        for (Operand operand : draft.operands) {
            int length = (int) Formula.valueOf(operand.length(), sizes);
            length = Math.max(0, length - (operand == shortened ? 1 : 0));
            lengths.put(operand.parameter().name(), length);
            List<String> odd = length == 0 ? List.of() : oddValues(operand, sizes, twist);
            values.put(operand.parameter().name(), contents(operand, sizes)
                    + (odd.isEmpty() ? "" : " but " + exceptions(operand, sizes, length, place, odd))
                    + (misaligned && dice.percent(50) ? " at " + dice.between(1, 3) : ""));
        }
        Map<String, String> aliases = new TreeMap<>();
        if (twist == Twist.ALIASED) {
            List<Operand> pair = dice.of(draft.aliases);
            aliases.put(pair.get(1).parameter().name(), pair.get(0).parameter().name());
        }
        return new Trial(draft.axes.grid(sizes, style == Style.ROUND), values, lengths, aliases, 0, false, false);
    }

    private boolean fits(Map<String, Integer> sizes) {
        return Formula.valueOf(draft.sizes.work(), sizes) <= MOST_WORK
                && Formula.valueOf(draft.axes.items(), sizes) <= MOST_ITEMS
                && draft.operands.stream().allMatch(operand -> Formula.valueOf(operand.length(), sizes) <= MOST_LENGTH);
    }

    private String contents(Operand operand, Map<String, Integer> sizes) {
        Dice dice = draft.dice;
        if (!operand.range().isEmpty()) {
            return "random %d " + Formula.valueOf(operand.range().get(0), sizes) + " "
                    + Formula.valueOf(operand.range().get(1), sizes) + " repeating";
        }
        Type type = operand.parameter().type();
        if (operand.parameter().kind() == Kind.BINS && type.isFloating()) {
            // Whole numbers keep a sum exact.
            return dice.of("zeros %d", "iota %d repeating");
        }
        // A long sum of `mixed` floats is a NaN, which hides all else.
        return (type.isFloating() ? dice.of("random %d -1 1", "random %d -9 9", dice.of("random %d -9 9", "mixed %d"))
                : dice.of("random %d -128 128", "random %d -9 9", "mixed %d")) + " repeating";
    }

    private List<String> oddValues(Operand operand, Map<String, Integer> sizes, Twist twist) {
        Dice dice = draft.dice;
        if (!operand.range().isEmpty()) {
            return twist != Twist.SPOILED || dice.percent(15) ? List.of()
                    : operand.spoilers().stream().map(spoiler -> "" + Formula.valueOf(spoiler, sizes)).toList();
        }
        return operand.parameter().type().isFloating() && dice.percent(20)
                ? List.of("-0.0", "-0.0", "NaN", "Infinity", "-Infinity") : List.of();
    }

    /** A few elements on a line along each axis, since any of those may be a work-item's loop. */
    private String exceptions(Operand operand, Map<String, Integer> sizes, int length, double place, List<String> odd) {
        Dice dice = draft.dice;
        long first = Math.round(place * (length - 1));
        Map<Long, String> chosen = new TreeMap<>(Map.of(first, dice.of(odd)));
        long stride = length;
        for (String axis : operand.shape()) {
            int size = (int) Formula.valueOf(axis, sizes);
            stride = Math.max(1, stride / size);
            for (int left = dice.of(0, 1, 2); left > 0; left--) {
                long along = first / stride % size;
                long other = dice.percent(50) ? (along + 1) % size : dice.between(0, size - 1);
                chosen.put(Math.min(length - 1, first + (other - along) * stride), dice.of(odd));
            }
        }
        return chosen.entrySet().stream().map(one -> one.getKey() + ":" + one.getValue())
                .collect(Collectors.joining(" "));
    }
}
