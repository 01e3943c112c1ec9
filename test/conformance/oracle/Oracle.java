package oracle;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtg.api.GPU;
import jtg.api.JvmGrid;
import jtg.lib.Transcendental;

/**
 * Runs each launch on the JVM and records how it ended: {@code Oracle FOLDER GROUP/CLASS...} writes
 * suite.json, and suite.bin with the arrays that it points into.
 */
public final class Oracle {
    /** How much of a kernel is tested. Each entry point that runs costs a driver's compilation. */
    public enum Extent {
        /** Optimized and with {@code -O0}. */
        BOTH_LEVELS,
        OPTIMIZED,
        /** Optimized, and {@code fast} or {@code general} runs only the launches that no schedule takes. */
        SCHEDULES
    }

    private static final int VERSION = 5;
    private static final Pattern BOUNDS = Pattern.compile("Index (-?\\d+) .* length (\\d+)");

    private final Blobs blobs = new Blobs();
    private final boolean digests;
    private final List<String> kernels = new ArrayList<>();
    private final List<String> functions = new ArrayList<>();

    /** With {@code digests}, a suite is small, but cannot say which element of a result is wrong. */
    public Oracle(boolean digests) {
        this.digests = digests;
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Oracle oracle = new Oracle(false);
        for (String name : Arrays.asList(arguments).subList(1, arguments.length)) {
            String[] parts = name.split("/");
            oracle.add(parts[0], Class.forName(parts[1]), Extent.BOTH_LEVELS);
        }
        for (Transcendental function : Transcendental.values()) {
            oracle.addAccuracy(function);
        }
        oracle.write(Path.of(arguments[0]));
    }

    /** Runs one launch without recording it. */
    public static boolean faults(Method kernel, int[] global, int[] local, String arguments) {
        return !run(kernel, global, local, new Arguments(kernel.getParameters(), arguments).list).isEmpty();
    }

    public void add(String group, Class<?> cases, Extent extent) throws NoSuchMethodException {
        Method[] methods = cases.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.isAnnotationPresent(jtg.api.annotations.GPU.class)) {
                kernels.add(kernel(group, method, extent));
            }
        }
    }

    public void write(Path folder) throws IOException {
        Files.write(folder.resolve("suite.bin"), blobs.bytes());
        Files.writeString(folder.resolve("suite.json"),
                object("version", VERSION, "kernels", kernels, "functions", functions));
    }

    private String kernel(String group, Method method, Extent extent) throws NoSuchMethodException {
        List<String> launches = new ArrayList<>();
        for (Launch launch : method.getAnnotationsByType(Launch.class)) {
            try {
                launches.add(launch(method, launch));
            } catch (RuntimeException cause) {
                throw new IllegalStateException("in " + method + " with " + launch, cause);
            }
        }
        if (launches.isEmpty()) {
            throw new IllegalStateException(method + " has no @Launch");
        }
        return object("group", quoted(group), "class", quoted(method.getDeclaringClass().getName()),
                "method", quoted(method.getName()), "extent", quoted(extent.name()), "launches", launches);
    }

    private String launch(Method kernel, Launch launch) throws NoSuchMethodException {
        Arguments arguments = new Arguments(kernel.getParameters(), launch.args());
        List<String> before = arguments.memories.stream().map(m -> blobs.add(m.array())).toList();
        Method method = launch.twin().isEmpty()
                ? kernel
                : kernel.getDeclaringClass().getMethod(launch.twin(), kernel.getParameterTypes());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        List<String> faults = run(method, launch.global(), launch.local(), arguments.list);
        System.setOut(console);
        if (faults.isEmpty() == launch.faults()) {
            throw new IllegalStateException("the JVM's faults are " + faults);
        }

        List<String> memories = new ArrayList<>();
        for (int i = 0; i < before.size(); i++) {
            Arguments.Memory memory = arguments.memories.get(i);
            String after = launch.faults() ? before.get(i)
                    : digests ? blobs.addDigests(memory.array()) : blobs.add(memory.array());
            memories.add(object("misalignment", memory.misalignment(), "before", before.get(i), "after", after));
        }
        List<String> values = new ArrayList<>();
        for (Arguments.Argument argument : arguments.list) {
            Class<?> type = kernel.getParameterTypes()[values.size()];
            values.add(type.isArray() || argument.text() != null
                    ? object("memory", argument.memory(), "first", argument.first(),
                            "length", argument.length(), "text", quoted(String.valueOf(argument.text())))
                    : object("scalar", blobs.add(Primitives.array(type, 1, i -> argument.value()))));
        }
        return object("text", quoted(launch.args()), "global", Arrays.toString(launch.global()),
                "local", Arrays.toString(launch.local()),
                "entries", Arrays.stream(launch.entry()).map(Oracle::quoted).toList(),
                "ulps", launch.ulps(), "relative", launch.tolerance()[0],
                "absolute", launch.tolerance()[1], "subnormals", launch.subnormals(),
                "memories", memories, "arguments", values, "faults", faults,
                "printed", blobs.add(printed.toByteArray()));
    }

    /** Returns the first fault of each work-item that has one; a device may report any of them. */
    private static List<String> run(Method method, int[] global, int[] local, List<Arguments.Argument> list) {
        Class<?>[] types = method.getParameterTypes();
        List<String> faults = new ArrayList<>();
        Runnable workItem = () -> {
            // Each work-item has its own copy of a value.
            Object[] values = new Object[types.length];
            Arrays.setAll(values, i -> types[i].isArray() || list.get(i).text() != null
                    ? list.get(i).value()
                    : Aggregates.copy(types[i], list.get(i).value()));
            try {
                method.invoke(null, values);
            } catch (InvocationTargetException thrown) {
                if (isAbandonedBarrier(thrown.getCause())) {
                    throw (IllegalStateException) thrown.getCause();
                }
                faults.add(fault(thrown.getCause()));
            } catch (IllegalAccessException cause) {
                throw new IllegalArgumentException(cause);
            }
        };
        Runnable clearLocals = () -> list.stream().filter(Arguments.Argument::local).forEach(array -> {
            Class<?> type = array.value().getClass().getComponentType();
            for (int i = 0; i < array.length(); i++) {
                Array.set(array.value(), i, Aggregates.zero(type));
            }
        });
        try {
            // Without a local size, one group is the cheapest way for the JVM to run the grid.
            JvmGrid.run(global, local.length == 0 ? global : local, workItem, clearLocals);
        } catch (IllegalStateException abandoned) {
            // A work-item that has faulted does not come to the next barrier.
            if (faults.isEmpty()) {
                throw abandoned;
            }
        }
        return faults;
    }

    private static boolean isAbandonedBarrier(Throwable thrown) {
        return thrown instanceof IllegalStateException
                && thrown.getStackTrace()[0].getClassName().startsWith(JvmGrid.class.getName());
    }

    private static String fault(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        Matcher bounds = BOUNDS.matcher(message);
        boolean hasIndex = bounds.matches();
        String kind = thrown instanceof ArrayIndexOutOfBoundsException ? "index-out-of-bounds"
                : message.equals("/ by zero") ? "division-by-zero"
                : thrown instanceof NullPointerException ? "null-reference"
                : thrown instanceof AssertionError ? "assertion-failed"
                : message.equals("GPU.trap") ? "trap" : "thrown";
        // The cases are in the unnamed package.
        List<Integer> lines = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName().contains("."))
                .map(StackTraceElement::getLineNumber)
                .toList();
        return object("kind", quoted(kind), "lines", lines,
                "workItem", List.of(GPU.get_global_id(0), GPU.get_global_id(1), GPU.get_global_id(2)),
                "index", hasIndex ? bounds.group(1) : 0, "length", hasIndex ? bounds.group(2) : 0);
    }

    /** Math and GPU must give the library's bits, and StrictMath the JVM's. */
    private void addAccuracy(Transcendental function) {
        addAccuracy("floats", function, function.bound(true), function.points(true, 2000), function::ofFloats);
        List<Transcendental.Point> points = function.points(false, 800);
        addAccuracy("doubles", function, function.bound(false), points,
                function.isInJdk() && !function.hasStrictForm() ? function::ofJvm : function::ofMath);
        if (function.hasStrictForm()) {
            // Its bits are all that is specified: its log1p can be off by 1.8 ulp.
            addAccuracy("strict", function, Double.MAX_VALUE, points, function::ofJvm);
        }
    }

    private void addAccuracy(String kernel, Transcendental function, double bound,
            List<Transcendental.Point> points, DoubleBinaryOperator expected) {
        functions.add(object("kernel", quoted(kernel), "number", function.ordinal(),
                "name", quoted(function.methodName()), "bound", bound,
                "x", column(points, Transcendental.Point::x),
                "y", column(points, Transcendental.Point::y),
                "nearest", column(points, Transcendental.Point::nearest),
                "offset", column(points, Transcendental.Point::offset),
                "expected", column(points, point -> expected.applyAsDouble(point.x(), point.y()))));
    }

    private <T> String column(List<T> rows, ToDoubleFunction<T> field) {
        return blobs.add(rows.stream().mapToDouble(field).toArray());
    }

    /** Writes JSON from keys and values in turn. Lists of JSON print as JSON. */
    static String object(Object... fields) {
        StringJoiner text = new StringJoiner(", ", "{", "}\n");
        for (int i = 0; i < fields.length; i += 2) {
            text.add(quoted((String) fields[i]) + ": " + fields[i + 1]);
        }
        return text.toString();
    }

    static String quoted(String text) {
        return '"' + text.replaceAll("\\s+", " ").replaceAll("[\"\\\\]", "\\\\$0") + '"';
    }
}
