package jtg.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtg.api.GpuBackendTarget;

/**
 * Says which back ends may be chosen, and how their devices are ranked.
 *
 * @param order the only back ends to try, in order. If the list is empty, all are tried, and discrete GPUs come first.
 * @param formats module formats, such as {@code ptx}, of which a back end must load at least one
 * @param capabilities capabilities, such as {@code fp64}, all of which the back end or the device must have
 * @param rankByScore whether scores, and not the order, rank the devices that pass
 * @param requirements predicates that a device must pass
 * @param hints the hints for scoring, which apply if the options have none
 * @param sharedCache whether a scope with this policy uses the shared cache
 */
public record GpuRuntimeBackendPolicy(
        List<GpuBackendTarget> order,
        List<String> formats,
        List<String> capabilities,
        boolean rankByScore,
        List<Predicate<GpuDevice>> requirements,
        GpuRuntimeWorkloadHints hints,
        boolean sharedCache) {
    /** This default policy allows every back end, and ranks discrete GPUs first. */
    public static final GpuRuntimeBackendPolicy STANDARD = inOrder();

    public GpuRuntimeBackendPolicy {
        order = List.copyOf(order);
        formats = List.copyOf(formats);
        capabilities = List.copyOf(capabilities);
        requirements = List.copyOf(requirements);
        Objects.requireNonNull(hints, "hints");
    }

    /** Returns a policy that tries only these back ends, in this order. Without arguments, it tries all of them. */
    public static GpuRuntimeBackendPolicy inOrder(GpuBackendTarget... order) {
        return new GpuRuntimeBackendPolicy(
                List.of(order), List.of(), List.of(), false, List.of(), GpuRuntimeWorkloadHints.NONE, false);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns a copy that requires a back end to load one of these formats, in place of any earlier formats. */
    public GpuRuntimeBackendPolicy requiringFormats(String... formats) {
        return new GpuRuntimeBackendPolicy(
                order, List.of(formats), capabilities, rankByScore, requirements, hints, sharedCache);
    }

    /** Returns a copy that requires all of these capabilities, in place of any earlier capabilities. */
    public GpuRuntimeBackendPolicy requiringCapabilities(String... capabilities) {
        return new GpuRuntimeBackendPolicy(
                order, formats, List.of(capabilities), rankByScore, requirements, hints, sharedCache);
    }

    /** Returns a copy that ranks devices by their scores instead of the fixed order. */
    public GpuRuntimeBackendPolicy rankedByScore() {
        return new GpuRuntimeBackendPolicy(order, formats, capabilities, true, requirements, hints, sharedCache);
    }

    /** Opens a scope on the best device that this policy allows. */
    public GpuRuntimeScope use() {
        return GpuRuntime.use(this);
    }

    /** Returns what this policy would choose, without opening a device. */
    public GpuRuntimeSelectionResult trySelect() {
        return GpuRuntime.trySelect(this);
    }

    /**
     * Builds a policy. Back ends are tried in the order of the calls that prefer them. If there is no such call, all
     * back ends are tried.
     */
    public static final class Builder {
        private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)");

        private final List<GpuBackendTarget> order = new ArrayList<>();
        private final List<String> formats = new ArrayList<>();
        private final List<String> capabilities = new ArrayList<>();
        private final List<Predicate<GpuDevice>> requirements = new ArrayList<>();
        private GpuRuntimeWorkloadHints hints = GpuRuntimeWorkloadHints.NONE;
        private boolean rankByScore;
        private boolean sharedCache;

        private Builder() {}

        /**
         * Adds a back end to the end of the order, unless it is already there. Once the order has an entry, back ends
         * outside it are not tried.
         */
        public Builder prefer(GpuBackendTarget backend) {
            if (!order.contains(Objects.requireNonNull(backend, "backend"))) {
                order.add(backend);
            }
            return this;
        }

        /** Adds OpenCL to the order, as {@link #prefer} does. */
        public Builder preferOpenCl() {
            return prefer(GpuBackendTarget.OPENCL);
        }

        /** Adds OpenCL to the order, and makes scopes with this policy use the shared cache. */
        public Builder preferOpenClSharedCache() {
            sharedCache = true;
            return preferOpenCl();
        }

        /**
         * Adds the remaining back ends to the order: CUDA, OpenCL, Vulkan and then the CPU. If no back end has been
         * preferred yet, this method does nothing.
         */
        public Builder preferStandardBackends() {
            return order.isEmpty() ? this
                    : prefer(GpuBackendTarget.CUDA).preferOpenCl().prefer(GpuBackendTarget.VULKAN)
                            .prefer(GpuBackendTarget.CPU);
        }

        /** Does the same as {@link #preferStandardBackends}, because every explanation names the absent back ends. */
        public Builder preferStandardBackendsWithPlannedDiagnostics() {
            return preferStandardBackends();
        }

        /** Ranks devices by their scores instead of the fixed order. */
        public Builder rankCandidatesByScore() {
            rankByScore = true;
            return this;
        }

        /**
         * Sets the hints for scoring. They affect the choice only if devices are ranked by score, as with
         * {@link #rankCandidatesByScore}.
         */
        public Builder scoreCandidatesWithWorkloadHints(GpuRuntimeWorkloadHints workload) {
            hints = workload;
            return this;
        }

        /** Rejects the devices that fail the predicate. */
        public Builder require(Predicate<GpuDevice> requirement) {
            requirements.add(requirement);
            return this;
        }

        /** Rejects the devices of every other back end. */
        public Builder requireBackendTarget(GpuBackendTarget backend) {
            return require(device -> backend.name().equalsIgnoreCase(device.backend()));
        }

        /** Does the same as {@link #requireBackendTarget}. */
        public Builder forceBackendTarget(GpuBackendTarget backend) {
            return requireBackendTarget(backend);
        }

        /** Rejects the devices of this back end. */
        public Builder excludeBackendTarget(GpuBackendTarget backend) {
            return require(device -> !backend.name().equalsIgnoreCase(device.backend()));
        }

        /** Does nothing, because a back end that cannot run kernels has no devices. */
        public Builder requireExecutionPipelineAvailable() {
            return this;
        }

        /** Does the same as {@link #requireCapability}. */
        public Builder requireDeclaredCapability(GpuRuntimeCapability capability) {
            return requireCapability(capability);
        }

        /** Does the same as {@link #requireModuleFormat}. */
        public Builder requireDeclaredModuleFormat(GpuBackendModuleFormat format) {
            return requireModuleFormat(format);
        }

        /** Rejects a device unless the device or its back end has the capability. */
        public Builder requireCapability(GpuRuntimeCapability capability) {
            capabilities.add(capability.key());
            return this;
        }

        /** Requires a back end that loads this format. After several calls, any one of the formats is enough. */
        public Builder requireModuleFormat(GpuBackendModuleFormat format) {
            formats.add(format.key());
            return this;
        }

        /** Rejects the devices that lack the feature. */
        public Builder requireFeature(GpuRuntimeFeature feature) {
            capabilities.add(feature.key());
            return this;
        }

        /** Rejects this back end's devices that lack the feature. Other back ends are not affected. */
        public Builder requireFeature(GpuBackendTarget backend, GpuRuntimeFeature feature) {
            return requireOf(backend, device -> device.has(feature.key()));
        }

        /**
         * Rejects this back end's devices whose API version is below {@code major.minor}. For CUDA, that is the version
         * of the driver. Other back ends are not affected.
         */
        public Builder minimumApiVersion(GpuBackendTarget backend, int major, int minor) {
            return requireOf(backend, device -> {
                // CUDA's is that of its driver.
                Matcher version = VERSION.matcher(device.version() + " " + device.driverVersion());
                return version.find() && 1000L * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2))
                        >= 1000L * major + minor;
            });
        }

        /** Rejects the devices that have fewer bytes of local memory. */
        public Builder minimumLocalMemoryBytes(long bytes) {
            return minimumLocalMemoryBytes(GpuBackendTarget.UNKNOWN, bytes);
        }

        /** Rejects this back end's devices that have fewer bytes of local memory. Other back ends are not affected. */
        public Builder minimumLocalMemoryBytes(GpuBackendTarget backend, long bytes) {
            return requireOf(backend, device -> device.localMemoryBytes() >= bytes);
        }

        /** Rejects the devices whose largest work-group has fewer work-items. */
        public Builder minimumMaxWorkGroupSize(long size) {
            return minimumMaxWorkGroupSize(GpuBackendTarget.UNKNOWN, size);
        }

        /**
         * Rejects this back end's devices whose largest work-group has fewer work-items. Other back ends are not
         * affected.
         */
        public Builder minimumMaxWorkGroupSize(GpuBackendTarget backend, long size) {
            return requireOf(backend, device -> device.maxGroupSize() >= size);
        }

        private Builder requireOf(GpuBackendTarget backend, Predicate<GpuDevice> requirement) {
            return require(device -> requirement.test(device)
                    || backend != GpuBackendTarget.UNKNOWN && !backend.name().equalsIgnoreCase(device.backend()));
        }

        public GpuRuntimeBackendPolicy build() {
            return new GpuRuntimeBackendPolicy(
                    order, formats, capabilities, rankByScore, requirements, hints, sharedCache);
        }
    }
}
