package jtg.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Describes a workload, so that devices can be scored for it. A hint that is zero, unknown or empty is inferred from
 * the kernel, if there is one.
 */
public record GpuRuntimeWorkloadHints(
        long itemCount,
        int groupSize,
        Intensity memoryIntensity,
        Intensity arithmeticIntensity,
        List<String> formats,
        List<String> capabilities) {
    public static final GpuRuntimeWorkloadHints NONE = ofItems(0, 0);

    /** Rates how demanding a workload is. */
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

    public static Builder builder() {
        return new Builder();
    }

    public GpuRuntimeWorkloadHints withIntensity(Intensity memory, Intensity arithmetic) {
        return new GpuRuntimeWorkloadHints(itemCount, groupSize, memory, arithmetic, formats, capabilities);
    }

    /** Module formats and capabilities that are welcome, but not required. */
    public GpuRuntimeWorkloadHints welcoming(List<String> formats, List<String> capabilities) {
        return new GpuRuntimeWorkloadHints(
                itemCount, groupSize, memoryIntensity, arithmeticIntensity, formats, capabilities);
    }

    /** Builds a set of hints, one hint at a time. */
    public static final class Builder {
        private long itemCount;
        private int groupSize;
        private Intensity memory = Intensity.UNKNOWN;
        private Intensity arithmetic = Intensity.UNKNOWN;
        private final List<String> formats = new ArrayList<>();
        private final List<String> capabilities = new ArrayList<>();

        private Builder() {}

        public Builder expectedItemCount(long count) {
            itemCount = count;
            return this;
        }

        public Builder preferredWorkGroupSize(long size) {
            groupSize = Math.toIntExact(size);
            return this;
        }

        public Builder memoryIntensity(GpuRuntimeWorkloadIntensity intensity) {
            memory = Intensity.valueOf(intensity.name());
            return this;
        }

        public Builder arithmeticIntensity(GpuRuntimeWorkloadIntensity intensity) {
            arithmetic = Intensity.valueOf(intensity.name());
            return this;
        }

        /** As every hint, it only changes scores. A policy can reject the devices that lack it. */
        public Builder requireCapability(GpuRuntimeCapability capability) {
            capabilities.add(capability.key());
            return this;
        }

        public Builder preferModuleFormat(GpuBackendModuleFormat format) {
            formats.add(format.key());
            return this;
        }

        public GpuRuntimeWorkloadHints build() {
            return new GpuRuntimeWorkloadHints(itemCount, groupSize, memory, arithmetic, formats, capabilities);
        }
    }
}
