package jtg.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtg.internal.support.Message;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeCapabilityException;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeDeviceSelectionException;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeException.Details;
import jtg.runtime.GpuRuntimeExtensionException;
import jtg.runtime.GpuRuntimeInvocationException;
import jtg.runtime.GpuRuntimeKernelCompilationException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeKernelExecutionException.Fault;
import jtg.runtime.GpuRuntimeMethodVariantSelectionException;
import jtg.runtime.GpuRuntimeStage;

/** Makes the typed exceptions. */
public final class Errors {
    private Errors() {}

    public static GpuRuntimeInvocationException invocation(String blocker, String summary, String help) {
        return new GpuRuntimeInvocationException(details(GpuRuntimeStage.PREPARE, blocker, summary, help));
    }

    public static GpuRuntimeInvocationException notOpen(Object member, Class<?> owner) {
        return invocation("package-not-open", "jtg cannot reach " + member,
                "add 'opens " + owner.getPackageName() + " to jtg;' to module-info.java");
    }

    public static GpuRuntimeBundleException bundle(String blocker, String summary, String help) {
        return new GpuRuntimeBundleException(details(GpuRuntimeStage.LOAD, blocker, summary, help));
    }

    /** For a class or a member that the compiler found in a class file, and the JVM's class lacks. */
    public static GpuRuntimeBundleException changed(String name) {
        return bundle("bundle-stale", "the JVM's classes have no " + name.replace('/', '.') + ", but their files do",
                "start the program again");
    }

    public static GpuRuntimeInvocationException closed(String what) {
        return invocation(what + "-closed", "the " + what + " is closed", "");
    }

    public static Details details(GpuRuntimeStage phase, String blocker, String summary, String help) {
        return new Details(phase, blocker, summary, help, "", Map.of());
    }

    /** Throws the first, if there is one, with the others as suppressed exceptions. */
    public static void throwAll(List<GpuRuntimeException> faults) {
        if (!faults.isEmpty()) {
            faults.subList(1, faults.size()).forEach(faults.get(0)::addSuppressed);
            throw faults.get(0);
        }
    }

    /** Runs all the steps, even if some have a fault to report. */
    public static void runAll(List<Runnable> steps) {
        List<GpuRuntimeException> faults = new ArrayList<>();
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (GpuRuntimeException fault) {
                faults.add(fault);
            }
        }
        throwAll(faults);
    }

    /** The native library calls this with a {@code jtg::Error}. */
    static Throwable fromNative(byte[] message) {
        Message.Reader in = new Message.Reader(message);
        String code = in.text();
        Details details = new Details(
                in.choice(GpuRuntimeStage.class), in.text(), in.text(), in.text(), in.text(), in.fields());
        return in.flag() ? fault(details, in) : withCode(code, details);
    }

    static GpuRuntimeException withCode(String code, Details details) {
        return switch (code.split("-")[2]) {
            case "BUNDLE" -> new GpuRuntimeBundleException(details);
            case "OPTIONS" -> new GpuRuntimeCompileOptionsException(details);
            case "BACKEND" -> new GpuRuntimeBackendUnavailableException(details);
            case "DEVICE" -> new GpuRuntimeDeviceSelectionException(details);
            case "CAPABILITY" -> new GpuRuntimeCapabilityException(details);
            case "COMPILE" -> new GpuRuntimeKernelCompilationException(details);
            case "INVOKE" -> new GpuRuntimeInvocationException(details);
            case "VARIANT" -> new GpuRuntimeMethodVariantSelectionException(details);
            case "EXTENSION" -> new GpuRuntimeExtensionException(details);
            default -> new GpuRuntimeKernelExecutionException(details, null);
        };
    }

    private static GpuRuntimeException fault(Details details, Message.Reader in) {
        Fault fault = new Fault(in.integer(), in.integer(), in.integer(), in.integer(), in.integer());
        GpuRuntimeKernelExecutionException exception = new GpuRuntimeKernelExecutionException(details, fault);
        Throwable cause = JavaExceptions.of(details.blocker(), in.text(), fault);
        startingAt(in.list(Errors::frame), exception);
        if (cause != null) {
            cause.setStackTrace(exception.getStackTrace());
            exception.initCause(cause);
        }
        return exception;
    }

    private static StackTraceElement frame(Message.Reader in) {
        String method = in.text();
        String file = in.text();
        int line = in.integer();
        int dot = method.lastIndexOf('.');
        return new StackTraceElement(
                method.substring(0, Math.max(dot, 0)), method.substring(dot + 1), file, line == 0 ? -1 : line);
    }

    /** Puts the kernel's frames in place of the binding's, above those of its caller. */
    private static void startingAt(List<StackTraceElement> frames, GpuRuntimeException exception) {
        StackTraceElement[] trace = exception.getStackTrace();
        int binding = (int) Stream.of(trace).takeWhile(Errors::isBinding).count();
        // In a plain call, the next frame is the kernel again, at its launch.
        boolean isPlainCall = binding > 0 && trace[binding - 1].getClassName().equals(KernelCall.class.getName());
        Stream<StackTraceElement> callers = Stream.of(trace).skip(isPlainCall ? binding + 1 : binding);
        exception.setStackTrace(Stream.concat(frames.stream(), callers).toArray(StackTraceElement[]::new));
    }

    private static boolean isBinding(StackTraceElement frame) {
        return frame.getClassName().startsWith("jtg.internal.") || frame.getClassName().startsWith("jtg.runtime.");
    }
}
