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

    /** Stable, such as {@code JTG-RUNTIME-INVOKE-001}. */
    public String code() {
        return code;
    }

    /** Stable, such as {@code index-out-of-bounds}. */
    public String blocker() {
        return details.blocker();
    }

    public GpuRuntimeStage phase() {
        return details.phase();
    }

    public String summary() {
        return details.summary();
    }

    /** What to do about it; may be empty. */
    public String help() {
        return details.help();
    }

    /** The same as a list, which is how JavaToGpu gives it. */
    public List<String> helpMessages() {
        return help().isEmpty() ? List.of() : List.of(help());
    }

    /** Such as the kernel and the device. */
    public Map<String, String> context() {
        return details.context();
    }

    /** The whole report, which is also the message. */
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
