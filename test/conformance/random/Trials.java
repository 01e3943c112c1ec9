package random;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import random.Frame.Grid;
import random.Parameters.Kind;
import random.Parameters.Parameter;

/** Chooses the arguments of a launch. A rehearsal then fits the arrays' lengths to the indices. */
record Trials(Dice dice, List<Parameter> parameters) {
    static final int LEAST_LENGTH = 4;

    Trial on(Grid grid, int stride) {
        int owned = stride * Arrays.stream(grid.active()).reduce(1, Math::multiplyExact);
        boolean aliased = dice.percent(25);
        boolean misaligned = dice.percent(20);
        Map<String, String> values = new TreeMap<>();
        Map<String, Integer> lengths = new TreeMap<>();
        Map<String, String> aliases = new TreeMap<>();
        for (Parameter parameter : parameters) {
            String name = parameter.name();
            boolean moved = misaligned && parameter.isInGlobalMemory() && dice.percent(50);
            values.put(name, value(parameter, grid) + (moved ? " at " + dice.between(1, 3) : ""));
            if (parameter.isInGlobalMemory()) {
                lengths.put(name, parameter.kind() == Kind.OWNED ? owned : LEAST_LENGTH + dice.of(0, 0, 1, 13));
            }
            Parameter first = parameters.stream()
                    .filter(other -> other.kind() == parameter.kind() && other.type() == parameter.type())
                    .findFirst().orElseThrow();
            boolean mayAlias = parameter.kind() == Kind.OWNED || parameter.kind() == Kind.SHARED;
            if (aliased && mayAlias && first != parameter && dice.percent(80)) {
                aliases.put(name, first.name());
            }
        }
        return new Trial(grid, values, lengths, aliases, dice.of(0, 0, 0, 0, 1, 7, -1), false, false);
    }

    private String value(Parameter parameter, Grid grid) {
        return switch (parameter.kind()) {
            case SCALAR -> scalar(parameter.type());
            case SIZE -> String.valueOf(grid.sizes().getOrDefault(parameter.name(),
                    dice.of(0, 1, 3, 4, 4, 5, 8, 8, 16, 17, 35)));
            case OFFSETS -> dice.of("iota %d", "random %d 0 9", "random %d 0 30", "random %d -1 40");
            case LOCAL -> "zeros " + (grid.local()[0] + LEAST_LENGTH);
            case SHARED, OWNED, BINS -> dice.of("mixed %d", "mixed %d", "random %d -9 9", "random %d 0 100", "iota %d");
            case COUNTS -> dice.of("zeros %d", "iota %d");
        };
    }

    private String scalar(Type type) {
        Number value = dice.value(type);
        return type == Type.BOOLEAN ? type.literal(value) : value.toString();
    }
}
