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
    /** This value sets no hint. */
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

    /**
     * Returns hints that give only the number of work-items and the work-group size. Pass zero for an unknown value.
     */
    public static GpuRuntimeWorkloadHints ofItems(long itemCount, int groupSize) {
        return new GpuRuntimeWorkloadHints(
                itemCount, groupSize, Intensity.UNKNOWN, Intensity.UNKNOWN, List.of(), List.of());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns a copy with these ratings of the workload's memory traffic and arithmetic. */
    public GpuRuntimeWorkloadHints withIntensity(Intensity memory, Intensity arithmetic) {
        return new GpuRuntimeWorkloadHints(itemCount, groupSize, memory, arithmetic, formats, capabilities);
    }

    /**
     * Returns a copy that raises the scores of devices with these module formats and capabilities, without requiring
     * them.
     */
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

        /** Sets the expected number of work-items in a launch. A small count favors a CPU. */
        public Builder expectedItemCount(long count) {
            itemCount = count;
            return this;
        }

        /** Sets the work-group size. A device whose work-groups are smaller gets a lower score. */
        public Builder preferredWorkGroupSize(long size) {
            groupSize = Math.toIntExact(size);
            return this;
        }

        /** Rates the workload's memory traffic. A high rating favors a discrete GPU. */
        public Builder memoryIntensity(GpuRuntimeWorkloadIntensity intensity) {
            memory = Intensity.valueOf(intensity.name());
            return this;
        }

        /** Rates the workload's arithmetic. A high rating favors GPUs and other accelerators. */
        public Builder arithmeticIntensity(GpuRuntimeWorkloadIntensity intensity) {
            arithmetic = Intensity.valueOf(intensity.name());
            return this;
        }

        /**
         * Raises the scores of devices that have the capability, but rejects no device. To reject devices, use
         * {@link GpuRuntimeBackendPolicy.Builder#requireCapability}.
         */
        public Builder requireCapability(GpuRuntimeCapability capability) {
            capabilities.add(capability.key());
            return this;
        }

        /** Raises the scores of devices whose back end loads this format. */
        public Builder preferModuleFormat(GpuBackendModuleFormat format) {
            formats.add(format.key());
            return this;
        }

        public GpuRuntimeWorkloadHints build() {
            return new GpuRuntimeWorkloadHints(itemCount, groupSize, memory, arithmetic, formats, capabilities);
        }
    }
}
