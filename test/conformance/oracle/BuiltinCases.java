package oracle;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtg.api.GPU;

/**
 * Writes kernels that call every overload of every builtin that works on numbers: {@code
 * BuiltinCases FOLDER CASE...}. It finds them by reflection, so a new one is tested from the start,
 * and it insists that each of the others is called by one of the hand-written cases.
 *
 * <p>Most vector and collective overloads go to OtherBuiltins, which only the full tests run.
 */
public final class BuiltinCases {
    private static final List<String> TYPES =
            List.of("boolean", "byte", "short", "char", "int", "long", "float", "double");
    /** How many lanes of each kind of call go into a kernel. Drivers are slow with larger ones. */
    private static final int[] LANES_A_KERNEL = {160, 120, 60, 8};

    private BuiltinCases() {}

    public static void main(String[] arguments) throws IOException {
        StringBuilder handWritten = new StringBuilder();
        for (String file : Arrays.asList(arguments).subList(1, arguments.length)) {
            handWritten.append(Files.readString(Path.of(file)));
        }
        List<Call> builtins = statics(GPU.class).toList();
        for (Call call : builtins) {
            if (!call.canBeGenerated() && handWritten.indexOf("GPU." + call.name() + "(") < 0) {
                throw new IllegalStateException("no conformance case calls " + call.method());
            }
        }
        List<Call> others = sorted(Stream.concat(builtins.stream(), vectorOperators(builtins)));
        List<Call> sample = sample(others);
        others.removeAll(sample);

        Path folder = Files.createDirectories(Path.of(arguments[0]));
        write(folder, "GpuBuiltins", sample);
        write(folder, "OtherBuiltins", others);
        Stream<Call> jdk = statics(Math.class, Byte.class, Short.class, Integer.class, Long.class,
                Float.class, Double.class, Boolean.class);
        write(folder, "JdkBuiltins", sorted(jdk.filter(call -> !call.isInAccuracyGroup())));
    }

    private static Stream<Call> statics(Class<?>... owners) {
        return Arrays.stream(owners)
                .flatMap(owner -> Arrays.stream(owner.getMethods()))
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .map(Call::new);
    }

    private static Stream<Call> vectorOperators(List<Call> builtins) {
        return builtins.stream()
                .flatMap(call -> call.operands().stream())
                .filter(type -> Call.lanes(type).size() > 1)
                .distinct()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .map(Call::new);
    }

    private static List<Call> sorted(Stream<Call> calls) {
        return calls.filter(Call::canBeGenerated)
                .sorted(Comparator.comparing(Call::expression))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /**
     * Every plain scalar overload, and for each name one of the rest, in turn through the types.
     * Drivers are slow to compile the functions that the accuracy group has too, so one stands for all.
     */
    private static List<Call> sample(List<Call> calls) {
        List<Call> sample = new ArrayList<>();
        TreeMap<String, List<Call>> candidates = new TreeMap<>();
        for (Call call : calls) {
            boolean slow = call.kind() == Call.Kind.TRANSCENDENTAL;
            if (slow && (call.isInAccuracyGroup() || call.width() > 1) && !call.name().equals("sin")) {
                continue;
            }
            if (call.width() == 1 && call.kind() != Call.Kind.COLLECTIVE) {
                sample.add(call);
            } else if (call.width() <= (slow ? 2 : 16)) {
                candidates.computeIfAbsent(call.name(), name -> new ArrayList<>()).add(call);
            }
        }
        int iteration = 0;
        for (List<Call> overloads : candidates.values()) {
            sample.add(overloads.get(iteration++ % overloads.size()));
        }
        return sample;
    }

    private static void write(Path folder, String name, List<Call> calls) throws IOException {
        StringBuilder source = new StringBuilder("""
                import jtg.api.annotations.GPU;
                import jtg.api.annotations.GPUGlobal;
                import jtg.api.annotations.GPUUnchecked;
                import oracle.Launch;

                public final class %s {
                """.formatted(name));
        for (Call.Kind kind : Call.Kind.values()) {
            List<List<Call>> kernels = new ArrayList<>();
            int room = 0;
            for (Call call : calls.stream().filter(call -> call.kind() == kind).toList()) {
                if (room <= 0) {
                    kernels.add(new ArrayList<>());
                    room = LANES_A_KERNEL[kind.ordinal()];
                }
                kernels.get(kernels.size() - 1).add(call);
                room -= call.width();
            }
            for (int i = 0; i < kernels.size(); i++) {
                source.append(kernel(kind, i, kernels.get(i)));
            }
        }
        Files.writeString(folder.resolve(name + ".java"), source + "}\n");
    }

    /** Each result has its own row of an output, so a wrong element's index tells which it was. */
    private static String kernel(Call.Kind kind, int number, List<Call> calls) {
        int[] rows = new int[TYPES.size()];
        StringBuilder body = new StringBuilder();
        for (Call call : calls) {
            Class<?> result = call.method().getReturnType();
            String type = Call.primitive(result).getName();
            body.append("        {\n            var result = %s;\n".formatted(call.expression()));
            for (String lane : Call.lanes(result)) {
                body.append("            %sOut[%d * n + i] = result%s;\n"
                        .formatted(type, rows[TYPES.indexOf(type)]++, lane));
            }
            body.append("        }\n");
        }
        List<String> parameters = new ArrayList<>();
        for (String type : TYPES) {
            parameters.add("@GPUGlobal %1$s[] %1$ss, @GPUGlobal %1$s[] %1$sOut".formatted(type));
        }
        return launches(kind, rows) + """
                    @GPUUnchecked
                    @GPU
                    public static void %s%d(%s) {
                        int i = jtg.api.GPU.get_global_id(0);
                        int n = jtg.api.GPU.get_global_size(0);
                %s    }

                """.formatted(kind.name().toLowerCase(Locale.ROOT), number,
                        String.join(", ", parameters), body);
    }

    private static String launches(Call.Kind kind, int[] rows) {
        if (kind == Call.Kind.COLLECTIVE) {
            // The last subgroup is not whole, and the edge values would turn most sums into NaN.
            return launch("local = 70", "random 420 -9 99", 140, rows)
                    + launch("local = 12", "operands 72", 72, rows);
        }
        return launch("subnormals = false", "operands " + Operands.ENOUGH, Operands.ENOUGH, rows)
                + (kind == Call.Kind.INTEGERS
                        ? ""
                        : launch("subnormals = true", "tiny 128", 128, rows));
    }

    private static String launch(String options, String operands, int count, int[] rows) {
        StringJoiner values = new StringJoiner("; ");
        for (int i = 0; i < rows.length; i++) {
            values.add("%1$ss = %2$s; %1$sOut = zeros %3$d"
                    .formatted(TYPES.get(i), operands, rows[i] * count));
        }
        return "    @Launch(global = %d, %s, args = \"%s\")\n".formatted(count, options, values);
    }
}
