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
 * @param backendTarget the back end to use. With {@code UNKNOWN}, {@code JTG_BACKEND} decides, or else the policy.
 * @param compileArgs flags for the driver. Opening a scope fails if there are any, because they could change results.
 * @param optimizationProfile {@code off}, {@code diagnostic} or {@code production}, as {@link #withProfile} describes
 * @param journal the file that receipts are appended to, or null to use {@code JTG_JOURNAL}
 * @param dumpFolder the folder that receives the selection's record and each loaded module, or null
 * @param tokenFolder the folder with the tokens of promoted rewrites, or null to use {@code JTG_TOKENS}
 * @param probeEvidence the results of method tests that rank the devices when one is chosen for a kernel
 * @param deviceFilters predicates that a device must pass
 * @param backendDevicePreflight whether a call outside any scope opens the best device for itself
 * @param memoryBudget the maximum bytes of device memory that buffers and launches may use, or 0 for no limit
 * @param otherDevices the ids of additional devices, which share each launch over Java arrays
 * @param cpuThreads the maximum number of threads in a launch on {@code cpu}, or 0 for the default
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

    /** Creates options whose other settings have their defaults. A null profile means {@code off}. */
    public GpuRuntimeCompileOptions(GpuBackendTarget backendTarget, List<String> compileArgs, String profile) {
        this(backendTarget, compileArgs, Objects.requireNonNullElse(profile, "off"), GpuRuntimeDeviceOverride.ANY,
                List.of(), List.of(), GpuRuntimeBackendPolicy.STANDARD, GpuRuntimeWorkloadHints.NONE, null, null, false,
                null, GpuRuntimeMethodTestEvidence.NONE, List.of(), false, 0, List.of(), 0);
    }

    /**
     * Returns options that choose the best device of any back end. Options are immutable, so the methods that change a
     * setting return a copy.
     */
    public static GpuRuntimeCompileOptions defaults() {
        return defaults(GpuBackendTarget.UNKNOWN);
    }

    /** Returns options that choose the best device of one back end. */
    public static GpuRuntimeCompileOptions defaults(GpuBackendTarget backend) {
        return new GpuRuntimeCompileOptions(backend, List.of(), "off");
    }

    /**
     * Returns options that choose the best OpenCL device. Opening a scope fails unless {@code compileArgs} is empty.
     */
    public static GpuRuntimeCompileOptions openCl(List<String> compileArgs, String optimizationProfile) {
        return new GpuRuntimeCompileOptions(GpuBackendTarget.OPENCL, compileArgs, optimizationProfile);
    }

    /**
     * Returns a hash of the simple settings. Linking a record's generated {@code hashCode} would delay a program's
     * first scope by 60 ms.
     */
    @Override
    public int hashCode() {
        return Objects.hash(backendTarget, compileArgs, optimizationProfile, journal, dumpFolder, jvmFallback);
    }

    /** Returns a copy that uses only this back end. {@code UNKNOWN} removes that restriction. */
    public GpuRuntimeCompileOptions withBackend(GpuBackendTarget backendTarget) {
        return with(draft -> draft.backendTarget = backendTarget);
    }

    /** Returns a copy that considers only the matching devices. It replaces any earlier override. */
    public GpuRuntimeCompileOptions withDeviceOverride(GpuRuntimeDeviceOverride deviceOverride) {
        return with(draft -> draft.deviceOverride = deviceOverride);
    }

    /** Returns a copy that ranks the matching devices before the others. */
    public GpuRuntimeCompileOptions prefer(GpuRuntimeDeviceOverride devices) {
        return with(draft -> draft.preferred = plus(preferred, devices));
    }

    /** Returns a copy that rejects the matching devices. */
    public GpuRuntimeCompileOptions exclude(GpuRuntimeDeviceOverride devices) {
        return with(draft -> draft.excluded = plus(excluded, devices));
    }

    /** Returns a copy that prefers the device with this id, such as {@code cuda:1}. */
    public GpuRuntimeCompileOptions preferDeviceId(String id) {
        return prefer(GpuRuntimeDeviceOverride.byDeviceId(id));
    }

    /** Returns a copy that prefers devices whose vendor's name contains this text, ignoring case. */
    public GpuRuntimeCompileOptions preferDeviceVendor(String vendor) {
        return prefer(GpuRuntimeDeviceOverride.byVendor(vendor));
    }

    /** Returns a copy that prefers devices whose {@link GpuDevice#label} contains this text, ignoring case. */
    public GpuRuntimeCompileOptions preferDeviceLabel(String label) {
        return prefer(GpuRuntimeDeviceOverride.byLabel(label));
    }

    /** Returns a copy that prefers devices of this class, such as discrete GPUs. */
    public GpuRuntimeCompileOptions preferDeviceClass(GpuDeviceClassTarget deviceClass) {
        return prefer(GpuRuntimeDeviceOverride.byDeviceClass(deviceClass));
    }

    /** Returns a copy that rejects the device with this id, such as {@code cuda:1}. */
    public GpuRuntimeCompileOptions excludeDeviceId(String id) {
        return exclude(GpuRuntimeDeviceOverride.byDeviceId(id));
    }

    /** Returns a copy that rejects devices whose vendor's name contains this text, ignoring case. */
    public GpuRuntimeCompileOptions excludeDeviceVendor(String vendor) {
        return exclude(GpuRuntimeDeviceOverride.byVendor(vendor));
    }

    /** Returns a copy that rejects devices whose {@link GpuDevice#label} contains this text, ignoring case. */
    public GpuRuntimeCompileOptions excludeDeviceLabel(String label) {
        return exclude(GpuRuntimeDeviceOverride.byLabel(label));
    }

    /** Returns a copy that rejects devices of this class, such as integrated GPUs. */
    public GpuRuntimeCompileOptions excludeDeviceClass(GpuDeviceClassTarget deviceClass) {
        return exclude(GpuRuntimeDeviceOverride.byDeviceClass(deviceClass));
    }

    /** Returns a copy that rejects CPUs, including those that an OpenCL or Vulkan driver offers. */
    public GpuRuntimeCompileOptions excludeCpuDevices() {
        return excludeDeviceClass(GpuDeviceClassTarget.CPU);
    }

    public GpuRuntimeCompileOptions excludeIntegratedGpuDevices() {
        return excludeDeviceClass(GpuDeviceClassTarget.IGPU);
    }

    public GpuRuntimeCompileOptions excludeIntegratedAndCpuDevices() {
        return excludeIntegratedGpuDevices().excludeCpuDevices();
    }

    /** Returns a copy that rejects the devices that fail the predicate. Earlier filters still apply. */
    public GpuRuntimeCompileOptions withDeviceFilter(Predicate<GpuDevice> filter) {
        return with(draft -> draft.deviceFilters = plus(deviceFilters, filter));
    }

    /**
     * Returns a copy with which a call needs no scope. Outside any scope, the call opens the best device for itself.
     */
    public GpuRuntimeCompileOptions withBackendDevicePreflight() {
        return with(draft -> draft.backendDevicePreflight = true);
    }

    /** Does the same as {@link #withBackendDevicePreflight}, under the name that the JavaToGpu library uses. */
    public GpuRuntimeCompileOptions withStandardBackendDevicePreflight() {
        return withBackendDevicePreflight();
    }

    /** Returns options with which a call needs an open scope, as it does by default. */
    public GpuRuntimeCompileOptions withoutBackendDevicePreflight() {
        return backendDevicePreflight ? with(draft -> draft.backendDevicePreflight = false) : this;
    }

    /** Returns a copy that takes the order of back ends, their requirements and their ranking from this policy. */
    public GpuRuntimeCompileOptions withBackendPolicy(GpuRuntimeBackendPolicy backendPolicy) {
        return with(draft -> draft.backendPolicy = backendPolicy);
    }

    /**
     * Returns a copy that scores devices for this workload. The hints affect the choice only if devices are ranked by
     * score, as under {@link GpuRuntimeBackendPolicy#rankedByScore}.
     */
    public GpuRuntimeCompileOptions withWorkloadHints(GpuRuntimeWorkloadHints workloadHints) {
        return with(draft -> draft.workloadHints = workloadHints);
    }

    /** Returns a copy that appends each receipt to this file, as a line of JSON. */
    public GpuRuntimeCompileOptions withJournal(Path journal) {
        return with(draft -> draft.journal = journal);
    }

    /** Returns a copy that writes the selection's record and each loaded module to this folder. */
    public GpuRuntimeCompileOptions withDumpFolder(Path dumpFolder) {
        return with(draft -> draft.dumpFolder = dumpFolder);
    }

    /**
     * Returns a copy that opens a parallel JVM scope if no device matches, or if the kernels were never compiled.
     * {@link jtg.api.GpuScope#fallbackReason} then gives the reason.
     */
    public GpuRuntimeCompileOptions withJvmFallback() {
        return with(draft -> draft.jvmFallback = true);
    }

    /**
     * Returns a copy with the profile {@code off}, {@code diagnostic} or {@code production}. The diagnostic profile
     * writes to the dump folder, which defaults to {@code jtg-dump}. The production profile uses that profile's tokens,
     * and fails if a device policy throws.
     */
    public GpuRuntimeCompileOptions withProfile(String optimizationProfile) {
        return with(draft -> draft.optimizationProfile = optimizationProfile);
    }

    /** Returns a copy that reads the tokens of promoted rewrites from this folder instead of {@code JTG_TOKENS}. */
    public GpuRuntimeCompileOptions withTokenFolder(Path tokenFolder) {
        return with(draft -> draft.tokenFolder = tokenFolder);
    }

    /**
     * Returns a copy that uses at most this much device memory, or all of it for 0. A launch whose Java arrays need
     * more memory runs in pieces.
     */
    public GpuRuntimeCompileOptions withMemoryBudget(long bytes) {
        return with(draft -> draft.memoryBudget = bytes);
    }

    /**
     * Returns a copy that splits each launch over Java arrays between the chosen device and these devices, such as
     * {@code cuda:1}.
     */
    public GpuRuntimeCompileOptions withOtherDevices(String... ids) {
        return with(draft -> draft.otherDevices = List.of(ids));
    }

    /** Returns a copy that runs a launch on at most this many threads on {@code cpu}. Zero selects the default. */
    public GpuRuntimeCompileOptions withCpuThreads(int most) {
        return with(draft -> draft.cpuThreads = most);
    }

    /**
     * Returns a copy that ranks devices by score, using the stored results of a kernel's selection probes. A passed
     * probe raises a device's score, and a failed probe rejects the device. No probe is run. The results apply only
     * when a device is chosen for a particular kernel, and so not when a scope opens.
     */
    public GpuRuntimeCompileOptions withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence probeEvidence) {
        return with(draft -> draft.probeEvidence = probeEvidence);
    }

    /** Calls {@link #withMethodTestProbeEvidenceRanking} with the results in a folder that are at most 30 days old. */
    public GpuRuntimeCompileOptions withPersistentMethodTestProbeEvidenceRanking(Path folder) {
        return withMethodTestProbeEvidenceRanking(GpuRuntimeMethodTestEvidence.persistentCached(folder));
    }

    /** Calls {@link #withMethodTestProbeEvidenceRanking} with the results in a folder, up to the given age. */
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
