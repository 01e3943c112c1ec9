package random;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import random.Frame.Grid;
import random.Parameters.Parameter;

/**
 * One launch of a random kernel.
 *
 * @param values for each parameter, a scalar or the form of an array, with {@code %d} for its length
 * @param aliases for some arrays, the earlier one that is passed instead
 * @param slack by how much a rehearsal is to make arrays longer than they need to be, or one shorter
 */
record Trial(Grid grid, Map<String, String> values, Map<String, Integer> lengths, Map<String, String> aliases,
        int slack, boolean faults, boolean subnormals) {
    Trial withLengths(Map<String, Integer> changed) {
        Map<String, Integer> all = new TreeMap<>(lengths);
        all.putAll(changed);
        return new Trial(grid, values, all, aliases, slack, faults, subnormals);
    }

    Trial ending(boolean withFault, boolean withSubnormals) {
        return new Trial(grid, values, lengths, aliases, slack, withFault, withSubnormals);
    }

    /** The array that a parameter is given. */
    String arrayOf(String parameter) {
        return aliases.getOrDefault(parameter, parameter);
    }

    /** As {@code oracle.Arguments} reads them. */
    String arguments(List<Parameter> parameters) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        return names.stream()
                .map(name -> name + " = " + (aliases.containsKey(name) && names.contains(arrayOf(name))
                        ? "same " + arrayOf(name)
                        : values.get(name).replace("%d", String.valueOf(lengths.get(arrayOf(name))))))
                .collect(Collectors.joining("; "));
    }

    String annotation(List<Parameter> parameters) {
        return "@Launch(global = " + braced(grid.global())
                + (grid.local().length > 0 ? ", local = " + braced(grid.local()) : "")
                + (faults ? ", faults = true" : "") + (subnormals ? ", subnormals = true" : "")
                + ", args = \"" + arguments(parameters) + "\")\n";
    }

    private static String braced(int[] sizes) {
        return Arrays.toString(sizes).replace('[', '{').replace(']', '}');
    }
}
