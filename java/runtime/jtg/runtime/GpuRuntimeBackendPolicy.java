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
 * @param order those to try, and no others; if it is empty, all are tried, discrete GPUs first
 * @param formats a back end must load one of these, such as {@code ptx}
 * @param capabilities the back end or the device must have each of these, such as {@code fp64}
 * @param rankByScore whether scores, and not the order, rank the devices that pass
 * @param requirements a device must pass each of these
 * @param hints for the scores, where the options have none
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
    public static final GpuRuntimeBackendPolicy STANDARD = inOrder();

    public GpuRuntimeBackendPolicy {
        order = List.copyOf(order);
        formats = List.copyOf(formats);
        capabilities = List.copyOf(capabilities);
        requirements = List.copyOf(requirements);
        Objects.requireNonNull(hints, "hints");
    }

    public static GpuRuntimeBackendPolicy inOrder(GpuBackendTarget... order) {
        return new GpuRuntimeBackendPolicy(
                List.of(order), List.of(), List.of(), false, List.of(), GpuRuntimeWorkloadHints.NONE, false);
    }

    public static Builder builder() {
        return new Builder();
    }

    public GpuRuntimeBackendPolicy requiringFormats(String... formats) {
        return new GpuRuntimeBackendPolicy(
                order, List.of(formats), capabilities, rankByScore, requirements, hints, sharedCache);
    }

    public GpuRuntimeBackendPolicy requiringCapabilities(String... capabilities) {
        return new GpuRuntimeBackendPolicy(
                order, formats, List.of(capabilities), rankByScore, requirements, hints, sharedCache);
    }

    public GpuRuntimeBackendPolicy rankedByScore() {
        return new GpuRuntimeBackendPolicy(order, formats, capabilities, true, requirements, hints, sharedCache);
    }

    /** See {@link GpuRuntime#use}. */
    public GpuRuntimeScope use() {
        return GpuRuntime.use(this);
    }

    /** See {@link GpuRuntime#trySelect}. */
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

        public Builder prefer(GpuBackendTarget backend) {
            if (!order.contains(Objects.requireNonNull(backend, "backend"))) {
                order.add(backend);
            }
            return this;
        }

        public Builder preferOpenCl() {
            return prefer(GpuBackendTarget.OPENCL);
        }

        public Builder preferOpenClSharedCache() {
            sharedCache = true;
            return preferOpenCl();
        }

        /** Alone, it leaves the order to the devices' classes. After others, it adds the back ends that are left. */
        public Builder preferStandardBackends() {
            return order.isEmpty() ? this
                    : prefer(GpuBackendTarget.CUDA).preferOpenCl().prefer(GpuBackendTarget.VULKAN)
                            .prefer(GpuBackendTarget.CPU);
        }

        /** The same, since every explanation names the back ends that are absent. */
        public Builder preferStandardBackendsWithPlannedDiagnostics() {
            return preferStandardBackends();
        }

        public Builder rankCandidatesByScore() {
            rankByScore = true;
            return this;
        }

        public Builder scoreCandidatesWithWorkloadHints(GpuRuntimeWorkloadHints workload) {
            hints = workload;
            return this;
        }

        public Builder require(Predicate<GpuDevice> requirement) {
            requirements.add(requirement);
            return this;
        }

        /** Devices of any other back end are rejected. */
        public Builder requireBackendTarget(GpuBackendTarget backend) {
            return require(device -> backend.name().equalsIgnoreCase(device.backend()));
        }

        public Builder forceBackendTarget(GpuBackendTarget backend) {
            return requireBackendTarget(backend);
        }

        public Builder excludeBackendTarget(GpuBackendTarget backend) {
            return require(device -> !backend.name().equalsIgnoreCase(device.backend()));
        }

        /** It changes nothing, since a back end that cannot run kernels has no devices. */
        public Builder requireExecutionPipelineAvailable() {
            return this;
        }

        public Builder requireDeclaredCapability(GpuRuntimeCapability capability) {
            return requireCapability(capability);
        }

        public Builder requireDeclaredModuleFormat(GpuBackendModuleFormat format) {
            return requireModuleFormat(format);
        }

        public Builder requireCapability(GpuRuntimeCapability capability) {
            capabilities.add(capability.key());
            return this;
        }

        /** Of several, a back end must load one. */
        public Builder requireModuleFormat(GpuBackendModuleFormat format) {
            formats.add(format.key());
            return this;
        }

        public Builder requireFeature(GpuRuntimeFeature feature) {
            capabilities.add(feature.key());
            return this;
        }

        /** Here and below, a requirement that names a back end holds only for that one's devices. */
        public Builder requireFeature(GpuBackendTarget backend, GpuRuntimeFeature feature) {
            return requireOf(backend, device -> device.has(feature.key()));
        }

        public Builder minimumApiVersion(GpuBackendTarget backend, int major, int minor) {
            return requireOf(backend, device -> {
                // CUDA's is that of its driver.
                Matcher version = VERSION.matcher(device.version() + " " + device.driverVersion());
                return version.find() && 1000L * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2))
                        >= 1000L * major + minor;
            });
        }

        public Builder minimumLocalMemoryBytes(long bytes) {
            return minimumLocalMemoryBytes(GpuBackendTarget.UNKNOWN, bytes);
        }

        public Builder minimumLocalMemoryBytes(GpuBackendTarget backend, long bytes) {
            return requireOf(backend, device -> device.localMemoryBytes() >= bytes);
        }

        public Builder minimumMaxWorkGroupSize(long size) {
            return minimumMaxWorkGroupSize(GpuBackendTarget.UNKNOWN, size);
        }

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
