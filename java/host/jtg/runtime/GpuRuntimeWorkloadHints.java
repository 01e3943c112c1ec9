package jtg.runtime;

import java.util.List;
import java.util.Objects;

/** Advice for the devices' scores. What is zero, unknown or empty is inferred from the kernel, if there is one. */
public record GpuRuntimeWorkloadHints(
        long itemCount,
        int groupSize,
        Intensity memoryIntensity,
        Intensity arithmeticIntensity,
        List<String> formats,
        List<String> capabilities) {
    public static final GpuRuntimeWorkloadHints NONE = ofItems(0, 0);

    public enum Intensity {
        UNKNOWN,
        LOW,
        MEDIUM,
        HIGH,
    }

    public GpuRuntimeWorkloadHints {
        if (itemCount < 0 || groupSize < 0) {
            throw new IllegalArgumentException("a count cannot be negative: " + Math.min(itemCount, groupSize));
        }
        Objects.requireNonNull(memoryIntensity, "memoryIntensity");
        Objects.requireNonNull(arithmeticIntensity, "arithmeticIntensity");
        formats = List.copyOf(formats);
        capabilities = List.copyOf(capabilities);
    }

    public static GpuRuntimeWorkloadHints ofItems(long itemCount, int groupSize) {
        return new GpuRuntimeWorkloadHints(
                itemCount, groupSize, Intensity.UNKNOWN, Intensity.UNKNOWN, List.of(), List.of());
    }

    public GpuRuntimeWorkloadHints withIntensity(Intensity memory, Intensity arithmetic) {
        return new GpuRuntimeWorkloadHints(itemCount, groupSize, memory, arithmetic, formats, capabilities);
    }

    /** Module formats and capabilities that are welcome, but not required. */
    public GpuRuntimeWorkloadHints welcoming(List<String> formats, List<String> capabilities) {
        return new GpuRuntimeWorkloadHints(
                itemCount, groupSize, memoryIntensity, arithmeticIntensity, formats, capabilities);
    }
}
