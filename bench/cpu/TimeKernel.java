package cpu;

import generator.Problem;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceOverride;

/**
 * Times one kernel on Java arrays in several ways, and prints each way's name and median seconds. The JVM runs no
 * other kernel, so a stream's lambda is inlined as well as it can be.
 *
 * <p>Usage: {@code TimeKernel NAME SCALE IS_ROUND WAY...}
 */
public final class TimeKernel {
    private interface Work {
        void run() throws ReflectiveOperationException;
    }

    private record Contender(String way, Work work, List<Double> seconds) {}

    private final Problem problem;
    private final Class<?> owner;
    private final Class<?>[] types;
    private final Object[] arguments;
    private final List<Contender> contenders = new ArrayList<>();
    private Object[] expected;

    private TimeKernel(String name, Problem problem) throws ClassNotFoundException {
        this.problem = problem;
        owner = Class.forName(name);
        types = methodOf(owner, "kernel").getParameterTypes();
        arguments = Data.draw(problem, types);
    }

    public static void main(String[] words) throws ReflectiveOperationException {
        Problem.Scale scale = Problem.Scale.valueOf(words[1]);
        TimeKernel timer = new TimeKernel(words[0], Problem.of(words[0], scale, Boolean.parseBoolean(words[2]), 0));
        for (String way : List.of(words).subList(3, words.length)) {
            timer.enter(way);
        }
        timer.measure(scale == Problem.Scale.SMALL ? 0 : 0.15).forEach((way, time) -> System.out.println(way + " " + time));
    }

    private static Method methodOf(Class<?> type, String name) {
        return Stream.of(type.getMethods()).filter(method -> method.getName().equals(name)).findAny().orElseThrow();
    }

    private void enter(String way) throws ReflectiveOperationException {
        GpuRuntimeCompileOptions cpu = GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU);
        // On the JVM, a kernel with barriers has no stream, and takes minutes.
        if (List.of("stream", "fallback").contains(way) && owner.getResource(owner.getName() + "Stream.class") == null) {
            return;
        }
        switch (way) {
            case "stream" -> enterStreams();
            case "cpu" -> enterKernel(way, cpu);
            case "opencl" -> enterKernel(way, GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
            case "fallback" -> enterKernel(way,
                    cpu.withDeviceOverride(GpuRuntimeDeviceOverride.byVendor("nobody")).withJvmFallback());
            default -> throw new IllegalArgumentException("there is no way '" + way + "'");
        }
    }

    private void enterStreams() throws ReflectiveOperationException {
        int[] size = problem.globalSize();
        Object[] all = Stream.concat(Arrays.stream(size).boxed(), Stream.of(arguments)).toArray();
        for (String form : size[1] * size[2] == 1 ? List.of("flat") : List.of("along0", "along1")) {
            Method stream = methodOf(Class.forName(owner.getName() + "Stream"), form);
            check("stream", () -> stream.invoke(null, all));
        }
    }

    /** The scope stays open until the JVM ends. */
    private void enterKernel(String way, GpuRuntimeCompileOptions options) throws ReflectiveOperationException {
        GpuScope scope = JavaToGpu.useStandardBackendAndDevice(options);
        if (scope.device().isEmpty() != way.equals("fallback")) {
            throw new AssertionError("the scope of '" + way + "' has the device " + scope.device());
        }
        int[] size = problem.globalSize();
        int[] group = problem.groupSize();
        GpuExecutionConfig config = group == null ? JavaToGpu.launch3D(size[0], size[1], size[2])
                : JavaToGpu.launch3D(size[0], size[1], size[2], group[0], group[1], group[2]);
        GpuPreparedLauncher launcher = JavaToGpu.prepareWithConfig(owner, "kernel", config, arguments);
        check(way, launcher::run);
    }

    /** All ways use the same arrays, and must give the first one's result from the same values. */
    private void check(String way, Work work) throws ReflectiveOperationException {
        Object[] fresh = Data.draw(problem, types);
        copyContents(fresh, arguments);
        work.run();
        if (expected == null) {
            copyContents(arguments, fresh);
            expected = fresh;
        }
        Data.requireSame(way, arguments, expected, problem);
        contenders.add(new Contender(way, work, new ArrayList<>()));
    }

    private void copyContents(Object[] from, Object[] to) {
        for (int i = 0; i < from.length; i++) {
            if (types[i].isArray()) {
                System.arraycopy(from[i], 0, to[i], 0, Array.getLength(from[i]));
            }
        }
    }

    /** The contenders alternate, so that a busy machine slows them all. The first rounds warm up. */
    private Map<String, Double> measure(double secondsPerRound) throws ReflectiveOperationException {
        int warmUps = secondsPerRound == 0 ? 0 : 3;
        for (int round = -warmUps; round <= warmUps; round++) {
            for (Contender contender : contenders) {
                double spent = 0;
                do {
                    long start = System.nanoTime();
                    contender.work.run();
                    double seconds = (System.nanoTime() - start) / 1e9;
                    spent += seconds;
                    if (round >= 0) {
                        contender.seconds.add(seconds);
                    }
                } while (spent < secondsPerRound);
            }
        }
        Map<String, Double> best = new TreeMap<>();
        for (Contender contender : contenders) {
            contender.seconds.sort(null);
            best.merge(contender.way, contender.seconds.get(contender.seconds.size() / 2), Math::min);
        }
        return best;
    }
}
