package jtg.runtime;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Signals a failure of the runtime. The exception's class and code give the kind of failure, and its blocker names the
 * cause.
 */
public abstract class GpuRuntimeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Holds the parts of a failure's description. The help may be empty, and so may the cause, which is the driver's
     * own error or log.
     */
    public record Details(GpuRuntimeStage phase, String blocker, String summary, String help, String cause,
            Map<String, String> context) implements Serializable {
        public Details {
            context = Collections.unmodifiableMap(new TreeMap<>(context));
        }
    }

    private final String code;
    private final Details details;

    GpuRuntimeException(String kind, Details details) {
        code = "JTG-RUNTIME-" + kind + "-001";
        this.details = details;
    }

    /** Returns the stable code for the kind of failure, such as {@code JTG-RUNTIME-INVOKE-001}. */
    public String code() {
        return code;
    }

    /** Returns the stable name of the exact cause, such as {@code index-out-of-bounds}. */
    public String blocker() {
        return details.blocker();
    }

    /** Returns the stage in which the failure happened. */
    public GpuRuntimeStage phase() {
        return details.phase();
    }

    /** Returns what went wrong, without the context and the help. */
    public String summary() {
        return details.summary();
    }

    /** Returns advice on how to fix the failure, or an empty string if there is none. */
    public String help() {
        return details.help();
    }

    /** Returns {@link #help} as a list of at most one element, which is the form that the JavaToGpu library uses. */
    public List<String> helpMessages() {
        return help().isEmpty() ? List.of() : List.of(help());
    }

    /** Returns facts about the failure, such as the kernel and the device, sorted by key. */
    public Map<String, String> context() {
        return details.context();
    }

    /**
     * Returns the full report, which is also the exception's message. It holds the summary, the context, the driver's
     * error, the help and the code.
     */
    public String diagnosticText() {
        StringBuilder text = new StringBuilder(summary());
        context().forEach((key, value) -> addLine(text, key, value));
        addLine(text, "cause", details.cause());
        addLine(text, "help", help());
        addLine(text, "code", code + " (" + blocker() + ")");
        return text.toString();
    }

    private static void addLine(StringBuilder text, String key, String value) {
        if (!value.isEmpty()) {
            text.append("\n  ").append(key).append(": ").append(value);
        }
    }

    @Override
    public String getMessage() {
        return diagnosticText();
    }
}
