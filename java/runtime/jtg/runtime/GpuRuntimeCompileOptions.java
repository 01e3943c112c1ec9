package jtg.runtime;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;

/**
 * Says how a device is chosen, and what is recorded of its work.
 *
 * @param backendTarget {@code UNKNOWN} leaves it to {@code JTG_BACKEND}, or else to the policy
 * @param compileArgs flags for the driver; they could change results, so a scope refuses any
 * @param optimizationProfile {@code off}; {@code diagnostic} to fill the dump folder, by default {@code jtg-dump};
 *     or {@code production}, which takes tokens of that profile and stops where a device policy throws
 * @param journal the file that receipts are appended to; null leaves it to {@code JTG_JOURNAL}
 * @param dumpFolder for the selection's record and each module that is loaded; may be null
 * @param tokenFolder the tokens of promoted rewrites; null leaves it to {@code JTG_TOKENS}
 * @param probeEvidence ranks the devices, where one is chosen for a kernel
 * @param deviceFilters only devices that pass all of these are considered
 * @param backendDevicePreflight whether a call outside any scope opens the best device for itself
 * @param memoryBudget the most bytes that buffers and launches may take of the device's own memory; 0 for all
 * @param otherDevices the ids of further devices, which share each launch over Java arrays
 * @param cpuThreads the most threads of a launch on {@code cpu}; 0 for one on each processor
 */
public record GpuRuntimeCompileOptions(
        GpuBackendTarget backendTarget,
        List<String> compileArgs,
        String optimizationProfile,
        GpuRuntimeDeviceOverride deviceOverride,
        List<GpuRuntimeDeviceOverride> preferred,
        List<GpuRuntimeDeviceOverride> excluded,
        GpuRuntimeBackendPolicy backendPolicy,
        GpuRuntimeWorkloadHints workloadHints,
        Path journal,
        Path dumpFolder,
        boolean jvmFallback,
        Path tokenFolder,
        GpuRuntimeMethodTestEvidence probeEvidence,
        List<Predicate<GpuDevice>> deviceFilters,
        boolean backendDevicePreflight,
        long memoryBudget,
        List<String> otherDevices,
        int cpuThreads) {
    public GpuRuntimeCompileOptions {
        Objects.requireNonNull(backendTarget, "backendTarget");
        Objects.requireNonNull(optimizationProfile, "optimizationProfile");
        Objects.requireNonNull(deviceOverride, "deviceOverride");
        Objects.requireNonNull(backendPolicy, "backendPolicy");
        Objects.requireNonNull(workloadHints, "workloadHints");
        Objects.requireNonNull(probeEvidence, "probeEvidence");
        compileArgs = List.copyOf(compileArgs);
        preferred = List.copyOf(preferred);
        excluded = List.copyOf(excluded);
        deviceFilters = List.copyOf(deviceFilters);
        otherDevices = List.copyOf(otherDevices);
        if (memoryBudget < 0 || cpuThreads < 0) {
            throw new IllegalArgumentException("a memory budget or a number of threads cannot be negative");
        }
    }

    public GpuRuntimeCompileOptions(GpuBackendTarget backendTarget, List<String> compileArgs, String profile) {
        this(backendTarget, compileArgs, Objects.requireNonNullElse(profile, "off"), GpuRuntimeDeviceOverride.ANY,
                List.of(), List.of(), GpuRuntimeBackendPolicy.STANDARD, GpuRuntimeWorkloadHints.NONE, null, null, false,
                null, GpuRuntimeMethodTestEvidence.NONE, List.of(), false, 0, List.of(), 0);
    }

    /** The best device of any back end. */
    public static GpuRuntimeCompileOptions defaults() {
        return defaults(GpuBackendTarget.UNKNOWN);
    }

    public static GpuRuntimeCompileOptions defaults(GpuBackendTarget backend) {
        return new GpuRuntimeCompileOptions(backend, List.of(), "off");
    }

    public static GpuRuntimeCompileOptions openCl(List<String> compileArgs, String optimizationProfile) {
        return new GpuRuntimeCompileOptions(GpuBackendTarget.OPENCL, compileArgs, optimizationProfile);
    }

    /** Linking the one that a record gets would delay a program's first scope by 60 ms. */
    @Override
    public int hashCode() {
        return Objects.hash(backendTarget, compileArgs, optimizationProfile, journal, dumpFolder, jvmFallback);
    }

    public GpuRuntimeCompileOptions withBackend(GpuBackendTarget backendTarget) {
        return with(draft -> draft.backendTarget = backendTarget);
    }

    /** No other device is considered. */
    public GpuRuntimeCompileOptions withDeviceOverride(GpuRuntimeDeviceOverride deviceOverride) {
        return with(draft -> draft.deviceOverride = deviceOverride);
    }

    /** These devices go before the others. */
    public GpuRuntimeCompileOptions prefer(GpuRuntimeDeviceOverride devices) {
        return with(draft -> draft.preferred = plus(preferred, devices));
    }

    /** These devices are rejected. */
    public GpuRuntimeCompileOptions exclude(GpuRuntimeDeviceOverride devices) {
        return with(draft -> draft.excluded = plus(excluded, devices));
    }

    public GpuRuntimeCompileOptions preferDeviceId(String id) {
        return prefer(GpuRuntimeDeviceOverride.byDeviceId(id));
    }

    public GpuRuntimeCompileOptions preferDeviceVendor(String vendor) {
        return prefer(GpuRuntimeDeviceOverride.byVendor(vendor));
    }

    public GpuRuntimeCompileOptions preferDeviceLabel(String label) {
        return prefer(GpuRuntimeDeviceOverride.byLabel(label));
    }

    public GpuRuntimeCompileOptions preferDeviceClass(GpuDeviceClassTarget deviceClass) {
        return prefer(GpuRuntimeDeviceOverride.byDeviceClass(deviceClass));
    }

    public GpuRuntimeCompileOptions excludeDeviceId(String id) {
        return exclude(GpuRuntimeDeviceOverride.byDeviceId(id));
    }

    public GpuRuntimeCompileOptions excludeDeviceVendor(String vendor) {
        return exclude(GpuRuntimeDeviceOverride.byVendor(vendor));
    }

    public GpuRuntimeCompileOptions excludeDeviceLabel(String label) {
        return exclude(GpuRuntimeDeviceOverride.byLabel(label));
    }

    public GpuRuntimeCompileOptions excludeDeviceClass(GpuDeviceClassTarget deviceClass) {
        return exclude(GpuRuntimeDeviceOverride.byDeviceClass(deviceClass));
    }

    public GpuRuntimeCompileOptions excludeCpuDevices() {
        return excludeDeviceClass(GpuDeviceClassTarget.CPU);
    }

    public GpuRuntimeCompileOptions excludeIntegratedGpuDevices() {
        return excludeDeviceClass(GpuDeviceClassTarget.IGPU);
    }

    public GpuRuntimeCompileOptions excludeIntegratedAndCpuDevices() {
        return excludeIntegratedGpuDevices().excludeCpuDevices();
    }

    public GpuRuntimeCompileOptions withDeviceFilter(Predicate<GpuDevice> filter) {
        return with(draft -> draft.deviceFilters = plus(deviceFilters, filter));
    }

    /** A call with these options needs no scope: without one, it opens the best device for that one call. */
    public GpuRuntimeCompileOptions withBackendDevicePreflight() {
        return with(draft -> draft.backendDevicePreflight = true);
    }

    /** JavaToGpu's name for {@link #withBackendDevicePreflight}. */
    public GpuRuntimeCompileOptions withStandardBackendDevicePreflight() {
        return withBackendDevicePreflight();
    }

    public GpuRuntimeCompileOptions withoutBackendDevicePreflight() {
        return backendDevicePreflight ? with(draft -> draft.backendDevicePreflight = false) : this;
    }

    public GpuRuntimeCompileOptions withBackendPolicy(GpuRuntimeBackendPolicy backendPolicy) {
        return with(draft -> draft.backendPolicy = backendPolicy);
    }

    public GpuRuntimeCompileOptions withWorkloadHints(GpuRuntimeWorkloadHints workloadHints) {
        return with(draft -> draft.workloadHints = workloadHints);
    }

    public GpuRuntimeCompileOptions withJournal(Path journal) {
        return with(draft -> draft.journal = journal);
    }

    public GpuRuntimeCompileOptions withDumpFolder(Path dumpFolder) {
        return with(draft -> draft.dumpFolder = dumpFolder);
    }

    /** Where no device matches, the scope runs kernels on the JVM. */
    public GpuRuntimeCompileOptions withJvmFallback() {
        return with(draft -> draft.jvmFallback = true);
    }

    public GpuRuntimeCompileOptions withProfile(String optimizationProfile) {
        return with(draft -> draft.optimizationProfile = optimizationProfile);
    }

    public GpuRuntimeCompileOptions withTokenFolder(Path tokenFolder) {
        return with(draft -> draft.tokenFolder = tokenFolder);
    }

    /** A launch whose Java arrays need more of the device's memory runs in pieces. */
    public GpuRuntimeCompileOptions withMemoryBudget(long bytes) {
        return with(draft -> draft.memoryBudget = bytes);
    }

    /** These devices, such as {@code cuda:1}, share each launch over Java arrays with the one that is chosen. */
    public GpuRuntimeCompileOptions withOtherDevices(String... ids) {
        return with(draft -> draft.otherDevices = List.of(ids));
    }

    public GpuRuntimeCompileOptions withCpuThreads(int most) {
        return with(draft -> draft.cpuThreads = most);
    }

    /** A passed selection probe raises a device's score, and a failed one rejects it. None is run. */
    public GpuRuntimeCompileOptions withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence probeEvidence) {
        return with(draft -> draft.probeEvidence = probeEvidence);
    }

    public GpuRuntimeCompileOptions withPersistentMethodTestProbeEvidenceRanking(Path folder) {
        return withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence.persistentCached(folder));
    }

    public GpuRuntimeCompileOptions withPersistentMethodTestProbeEvidenceRanking(Path folder, Duration maxAge) {
        return withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence.persistentCached(folder, maxAge));
    }

    private GpuRuntimeCompileOptions with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new GpuRuntimeCompileOptions(draft.backendTarget, compileArgs, draft.optimizationProfile,
                draft.deviceOverride, draft.preferred, draft.excluded, draft.backendPolicy, draft.workloadHints,
                draft.journal, draft.dumpFolder, draft.jvmFallback, draft.tokenFolder, draft.probeEvidence,
                draft.deviceFilters, draft.backendDevicePreflight, draft.memoryBudget, draft.otherDevices,
                draft.cpuThreads);
    }

    /** A copy of the options that can be changed. */
    private final class Draft {
        GpuBackendTarget backendTarget = backendTarget();
        String optimizationProfile = optimizationProfile();
        GpuRuntimeDeviceOverride deviceOverride = deviceOverride();
        List<GpuRuntimeDeviceOverride> preferred = preferred();
        List<GpuRuntimeDeviceOverride> excluded = excluded();
        GpuRuntimeBackendPolicy backendPolicy = backendPolicy();
        GpuRuntimeWorkloadHints workloadHints = workloadHints();
        Path journal = journal();
        Path dumpFolder = dumpFolder();
        boolean jvmFallback = jvmFallback();
        Path tokenFolder = tokenFolder();
        GpuRuntimeMethodTestEvidence probeEvidence = probeEvidence();
        List<Predicate<GpuDevice>> deviceFilters = deviceFilters();
        boolean backendDevicePreflight = backendDevicePreflight();
        long memoryBudget = memoryBudget();
        List<String> otherDevices = otherDevices();
        int cpuThreads = cpuThreads();
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
