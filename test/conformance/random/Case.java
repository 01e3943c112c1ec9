package random;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oracle.Oracle.Extent;
import random.Parameters.Parameter;

/**
 * A random kernel and its launches. Its source is an ordinary conformance case.
 *
 * @param tree the class's members, and then the kernel's body
 */
record Case(String name, String shape, Extent extent, List<Parameter> parameters, Code tree, List<Trial> trials) {
    Case with(Code changed) {
        return new Case(name, shape, extent, parameters, changed, trials);
    }

    Case with(List<Trial> changed) {
        return new Case(name, shape, extent, parameters, tree, changed);
    }

    Case withoutUnusedParameters() {
        String text = tree.source(false);
        List<Parameter> used = parameters.stream()
                .filter(parameter -> Pattern.compile("\\b" + parameter.name() + "\\b").matcher(text).find())
                .toList();
        return used.isEmpty() ? this : new Case(name, shape, extent, used, tree, trials);
    }

    String source(boolean watched) {
        List<String> pieces = tree.children().map(piece -> piece.source(watched)).toList();
        return indented("""
                import jtg.api.GPU;
                import jtg.api.annotations.GPULocal;
                import oracle.Launch;

                public final class %s {
                %s%s@jtg.api.annotations.GPU
                public static void %s(%s) {
                %s}
                }
                """.formatted(name, pieces.get(0),
                trials.stream().map(trial -> trial.annotation(parameters)).collect(Collectors.joining()), shape,
                parameters.stream().map(Parameter::declaration).collect(Collectors.joining(", ")), pieces.get(1)));
    }

    private static String indented(String source) {
        StringBuilder text = new StringBuilder();
        int depth = 0;
        for (String line : source.split("\n")) {
            depth -= line.startsWith("}") ? 1 : 0;
            text.append(line.isEmpty() ? "" : "    ".repeat(Math.max(0, depth)) + line).append('\n');
            depth += line.endsWith("{") ? 1 : 0;
        }
        return text.toString();
    }
}
