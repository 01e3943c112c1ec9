package jtg.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.internal.support.Message;
import jtg.internal.support.Resources;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeLifecycleEvent;
import jtg.runtime.GpuRuntimeLifecycleEventKind;
import jtg.runtime.GpuRuntimeLogLevel;
import jtg.runtime.GpuRuntimeLogRecord;
import jtg.runtime.GpuRuntimeLogService;
import jtg.runtime.GpuRuntimeReceipt;
import jtg.runtime.GpuRuntimeStage;

/** A receipt, in the forms that services take. */
final class Receipts {
    private static final String FAILURE = "runtime.failure.";

    private Receipts() {}

    static GpuRuntimeReceipt read(Message.Reader in) {
        return new GpuRuntimeReceipt(in.choice(GpuRuntimeStage.class), in.choice(GpuRuntimeReceipt.Status.class),
                in.text(), Instant.EPOCH.plusNanos(in.number()), Duration.ofNanos(in.number()),
                in.texts(), in.texts(), in.fields());
    }

    static GpuRuntimeLogService.Level levelOf(GpuRuntimeReceipt receipt) {
        return switch (receipt.status()) {
            case FAILED -> GpuRuntimeLogService.Level.ERROR;
            case UNSUPPORTED -> GpuRuntimeLogService.Level.WARNING;
            case SUCCEEDED, SKIPPED -> GpuRuntimeLogService.Level.INFO;
        };
    }

    static GpuRuntimeLogRecord asLogRecord(GpuRuntimeReceipt receipt) {
        GpuRuntimeLogLevel level = switch (levelOf(receipt)) {
            case ERROR -> GpuRuntimeLogLevel.ERROR;
            case WARNING -> GpuRuntimeLogLevel.WARN;
            case INFO -> GpuRuntimeLogLevel.INFO;
        };
        return new GpuRuntimeLogRecord(level, "jtg.runtime", messageOf(receipt), receipt.fields(), failureOf(receipt));
    }

    static GpuRuntimeLifecycleEvent asEvent(GpuRuntimeReceipt receipt, String profile) {
        GpuBackendTarget backend = Stream.of(GpuBackendTarget.values())
                .filter(known -> known.name().equalsIgnoreCase(receipt.backend()))
                .findFirst().orElse(GpuBackendTarget.UNKNOWN);
        String kernel = receipt.fields().getOrDefault("runtime.kernel.name", "").split("\\(")[0];
        String resource = kernel.contains(".") ? Resources.bundleOf(kernel.substring(0, kernel.lastIndexOf('.'))) : "";
        return new GpuRuntimeLifecycleEvent(GpuRuntimeLifecycleEventKind.values()[receipt.stage().ordinal()], backend,
                resource, profile, messageOf(receipt), receipt.fields());
    }

    private static String messageOf(GpuRuntimeReceipt receipt) {
        String summary = receipt.fields().get(FAILURE + "summary");
        return receipt.stage() + " " + receipt.status() + " in " + receipt.duration().toNanos() / 1000 + " us"
                + (summary == null ? "" : ": " + summary);
    }

    private static GpuRuntimeException failureOf(GpuRuntimeReceipt receipt) {
        Map<String, String> fields = receipt.fields();
        if (!fields.containsKey(FAILURE + "code")) {
            return null;
        }
        Map<String, String> context = new HashMap<>();
        String prefix = FAILURE + "context.";
        fields.keySet().stream().filter(key -> key.startsWith(prefix))
                .forEach(key -> context.put(key.substring(prefix.length()), fields.get(key)));
        return Errors.withCode(fields.get(FAILURE + "code"), new GpuRuntimeException.Details(receipt.stage(),
                receipt.blockers().get(0), fields.get(FAILURE + "summary"), fields.getOrDefault(FAILURE + "help.0", ""),
                fields.getOrDefault(FAILURE + "cause.message", ""), context));
    }
}
