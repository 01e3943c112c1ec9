package oracle;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtg.api.GPU;
import jtg.lib.Transcendental;

/**
 * Writes kernels that call every overload of every pure builtin: {@code BuiltinCases FOLDER
 * CASE...}. It finds them by reflection, so a new one is tested from the start, and it insists that
 * each of the others is called by one of the hand-written cases.
 */
public final class BuiltinCases {
    private static final List<String> TYPES =
            List.of("boolean", "byte", "short", "char", "int", "long", "float", "double");
    private static final Set<String> APPROXIMATE = Stream.concat(
            Arrays.stream(Transcendental.values()).map(Transcendental::methodName),
            Stream.of("pown", "powr", "rootn", "length")).collect(Collectors.toSet());
    /** The widest bound of any function, and the JVM's own error. */
    private static final int ULPS = Transcendental.POW.bound + 1;
    private static final int CALLS_A_KERNEL = 60;

    private BuiltinCases() {}

    public static void main(String[] arguments) throws IOException {
        StringBuilder handWritten = new StringBuilder();
        for (String file : Arrays.asList(arguments).subList(1, arguments.length)) {
            handWritten.append(Files.readString(Path.of(file)));
        }
        for (Method method : methods(GPU.class)) {
            if (!isPure(method) && handWritten.indexOf("GPU." + method.getName() + "(") < 0) {
                throw new IllegalStateException("no conformance case calls " + method);
            }
        }
        write(Path.of(arguments[0]), "GpuBuiltins", GPU.class);
        write(Path.of(arguments[0]), "JdkBuiltins", Math.class, Byte.class, Short.class,
                Integer.class, Long.class, Float.class, Double.class, Boolean.class);
    }

    private static List<Method> methods(Class<?>... owners) {
        return Arrays.stream(owners)
                .flatMap(owner -> Arrays.stream(owner.getMethods()))
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .filter(method -> !method.getName().matches(".*(sub|work)_group.*|.*linear.*|v.*_half.*"))
                .filter(method -> !method.toString().matches(".*(jtg.api.(types|pointers)|printf).*"))
                .sorted(Comparator.comparing(BuiltinCases::call))
                .toList();
    }

    /** Whether it maps primitives to a primitive, and fails for nothing but a zero divisor. */
    private static boolean isPure(Method method) {
        return TYPES.contains(method.getReturnType().getName())
                && Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive)
                && !method.getName().matches("get_.*|random|.*Exact");
    }

    private static void write(Path folder, String name, Class<?>... owners) throws IOException {
        StringBuilder source = new StringBuilder("""
                import jtg.api.annotations.GPU;
                import jtg.api.annotations.GPUGlobal;
                import oracle.Launch;

                public final class %s {
                """.formatted(name));
        for (String kind : List.of("integers", "floats", "approximate")) {
            List<Method> calls = methods(owners).stream()
                    .filter(method -> isPure(method) && kind(method).equals(kind))
                    .toList();
            for (int first = 0; first < calls.size(); first += CALLS_A_KERNEL) {
                source.append(kernel(kind, first / CALLS_A_KERNEL,
                        calls.subList(first, Math.min(first + CALLS_A_KERNEL, calls.size()))));
            }
        }
        Files.createDirectories(folder);
        Files.writeString(folder.resolve(name + ".java"), source + "}\n");
    }

    private static String kind(Method method) {
        if (APPROXIMATE.contains(method.getName())) {
            return "approximate";
        }
        return Arrays.stream(method.getParameterTypes()).anyMatch(Primitives::isFloating)
                ? "floats"
                : "integers";
    }

    /** Each call has its own row of an output, so a wrong element's index tells which it was. */
    private static String kernel(String kind, int number, List<Method> calls) {
        int[] rows = new int[TYPES.size()];
        StringBuilder body = new StringBuilder();
        for (Method method : calls) {
            String type = method.getReturnType().getName();
            body.append("        %sOut[%d * n + i] = %s;\n"
                    .formatted(type, rows[TYPES.indexOf(type)]++, call(method)));
        }
        List<String> parameters = new ArrayList<>();
        for (String type : TYPES) {
            parameters.add("@GPUGlobal %1$s[] %1$ss, @GPUGlobal %1$s[] %1$sOut".formatted(type));
        }
        int ulps = kind.equals("approximate") ? ULPS : 0;
        return launch("operands", Operands.ENOUGH, rows, ulps)
                + (kind.equals("integers") ? "" : launch("tiny", 128, rows, ulps))
                + """
                    @GPU
                    public static void %s%d(%s) {
                        int i = jtg.api.GPU.get_global_id(0);
                        int n = jtg.api.GPU.get_global_size(0);
                %s    }

                """.formatted(kind, number, String.join(", ", parameters), body);
    }

    private static String launch(String operands, int count, int[] rows, int ulps) {
        StringJoiner values = new StringJoiner("; ");
        for (int i = 0; i < rows.length; i++) {
            values.add("%1$ss = %2$s %3$d; %1$sOut = zeros %4$d"
                    .formatted(TYPES.get(i), operands, count, rows[i] * count));
        }
        return "    @Launch(global = %d, ulps = %d, subnormals = %b, args = \"%s\")\n"
                .formatted(count, ulps, operands.equals("tiny"), values);
    }

    private static String call(Method method) {
        String name = method.getName();
        StringJoiner text = new StringJoiner(
                ", ", method.getDeclaringClass().getName() + "." + name + "(", ")");
        Class<?>[] types = method.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            String operand = types[i] + "s[3 * i + " + i % 3 + "]";
            boolean divisor = i == 1 && name.matches("floor(Div|Mod)|(divide|remainder)Unsigned");
            text.add(divisor ? operand + " == 0 ? 1 : " + operand : operand);
        }
        return text.toString();
    }
}
