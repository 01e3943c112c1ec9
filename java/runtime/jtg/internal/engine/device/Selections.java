package jtg.internal.engine.device;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import jtg.api.GpuBackendTarget;
import jtg.internal.Devices;
import jtg.internal.Errors;
import jtg.internal.Services;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.NativeLibrary;
import jtg.internal.kernel.Compiled;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeBackendPolicy;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeMethodTestEvidence;
import jtg.runtime.GpuRuntimeSelection;
import jtg.runtime.GpuRuntimeStage;
import jtg.runtime.GpuRuntimeWorkloadHints;

/** Sends options to the runtime's selection, and reads its answers. java/native/Selection.cpp is the other side. */
public final class Selections {
    private Selections() {}

    interface Question<T> {
        T ask(byte[] options, Services services, long bundle, byte[] kernel);
    }

    public static List<GpuDevice> devices() {
        NativeLibrary.load();
        return new Message.Reader(Native.devices()).list(Devices::read);
    }

    /** The kernel may be null. */
    public static GpuRuntimeSelection explain(GpuRuntimeCompileOptions options, KernelMethod kernel) {
        return read(new Message.Reader(ask(options, kernel, Native::explain)), options);
    }

    /** The kernel may be null. */
    static <T> T ask(GpuRuntimeCompileOptions options, KernelMethod kernel, Question<T> question) {
        if (kernel != null && kernel.isLate()) {
            return ask(options, null, question);
        }
        Services.refuseCallback();
        Message.Writer out = write(options);
        Services services = new Services();
        services.addExtensions(out, options);
        boolean ranks = kernel != null && !options.probeEvidence().equals(GpuRuntimeMethodTestEvidence.NONE);
        out.flag(ranks);
        if (ranks) {
            writeEvidence(out, services, kernel, options.probeEvidence());
        }
        NativeLibrary.load();
        try {
            return Compiled.use(kernel, (bundle, name) -> question.ask(out.toBytes(), services, bundle, name));
        } catch (RuntimeException failure) {
            throw services.filterFailure != null ? services.filterFailure : failure;
        }
    }

    public static void writeEvidence(
            Message.Writer out, Services services, KernelMethod kernel, GpuRuntimeMethodTestEvidence evidence) {
        out.number(services.addFixtures(kernel.owner));
        out.text(evidence.folder() == null ? "off" : evidence.folder().toAbsolutePath().toString());
        out.flag(evidence.folder() == null && !evidence.equals(GpuRuntimeMethodTestEvidence.NONE));
        out.number(evidence.maxAge().getSeconds()).number(evidence.maxAge().getNano());
    }

    private static Message.Writer write(GpuRuntimeCompileOptions options) {
        if (!options.compileArgs().isEmpty()) {
            throw refuse("build-flags-unsupported",
                    "jtg passes no flags to a driver, but was given " + options.compileArgs(),
                    "relax a kernel's arithmetic with @GPUOptimize(fastMath = true)");
        }
        Path dumpFolder = switch (options.optimizationProfile()) {
            case "off", "production" -> options.dumpFolder();
            case "diagnostic" -> options.dumpFolder() == null ? Path.of("jtg-dump") : options.dumpFolder();
            default -> throw refuse("profile-unknown", "there is no profile '" + options.optimizationProfile() + "'",
                    "name one of: off, diagnostic, production");
        };
        Message.Writer out = new Message.Writer();
        out.text(options.backendTarget() == GpuBackendTarget.UNKNOWN ? "" : nameOf(options.backendTarget()));
        out.text(options.journal() == null ? "" : options.journal().toString());
        out.text(dumpFolder == null ? "" : dumpFolder.toString());
        write(out, options.deviceOverride());
        out.list(options.preferred(), Selections::write).list(options.excluded(), Selections::write);
        GpuRuntimeBackendPolicy policy = options.backendPolicy();
        out.texts(policy.order().stream().map(Selections::nameOf).toList());
        out.texts(policy.formats()).texts(policy.capabilities()).flag(policy.rankByScore());
        GpuRuntimeWorkloadHints hints =
                options.workloadHints() == GpuRuntimeWorkloadHints.NONE ? policy.hints() : options.workloadHints();
        out.number(hints.itemCount()).number(hints.groupSize());
        out.number(hints.memoryIntensity().ordinal()).number(hints.arithmeticIntensity().ordinal());
        out.texts(hints.formats()).texts(hints.capabilities());
        out.flag(options.optimizationProfile().equals("production"));
        out.text(options.tokenFolder() == null ? "" : options.tokenFolder().toString());
        return out.number(options.memoryBudget()).texts(options.otherDevices()).number(options.cpuThreads());
    }

    private static void write(Message.Writer out, GpuRuntimeDeviceOverride match) {
        out.text(match.id()).text(match.vendor()).text(match.label()).number(Devices.codeOf(match.deviceClass()));
    }

    private static String nameOf(GpuBackendTarget backend) {
        return backend.name().toLowerCase(Locale.ROOT);
    }

    private static GpuRuntimeCompileOptionsException refuse(String blocker, String summary, String help) {
        return new GpuRuntimeCompileOptionsException(Errors.details(GpuRuntimeStage.SELECT, blocker, summary, help));
    }

    private static GpuRuntimeSelection read(Message.Reader in, GpuRuntimeCompileOptions options) {
        return new GpuRuntimeSelection(in.list(Selections::readCandidate), in.text(), in.text(), options);
    }

    private static GpuRuntimeSelection.Candidate readCandidate(Message.Reader in) {
        return new GpuRuntimeSelection.Candidate(Devices.read(in), in.text(), in.number(), in.text(), in.text());
    }
}
