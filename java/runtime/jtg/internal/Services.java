package jtg.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jtg.internal.support.Message;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeDevicePolicy;
import jtg.runtime.GpuRuntimeExtensionException;
import jtg.runtime.GpuRuntimeLifecycleService;
import jtg.runtime.GpuRuntimeLogService;
import jtg.runtime.GpuRuntimeReceipt;
import jtg.runtime.GpuRuntimeService;
import jtg.runtime.GpuRuntimeStage;

/** The Java code that one context calls: the printer of {@code GPU.printf}, and the services on the class path. */
public final class Services {
    private static final String LOG_PROPERTY = "jtg.runtime.log";
    private static final ThreadLocal<Boolean> IN_CALLBACK = ThreadLocal.withInitial(() -> false);

    /** In the order of {@code jtg::jni::Role}. */
    private enum Role {
        PRINTER,
        FILTER,
        LOG_SINK,
        LISTENER,
        DEVICE_POLICY,
        /** Not an extension: see {@link #addFixtures}. */
        FIXTURES,
    }

    private record Callback(
            Role role, String id, String version, int order, BiConsumer<Message.Reader, Message.Writer> body) {
        Callback(Role role, BiConsumer<Message.Reader, Message.Writer> body) {
            this(role, "", "", 0, body);
        }
    }

    private interface Body<S> {
        void call(S service, Message.Reader in, Message.Writer out);
    }

    private final List<Callback> callbacks = new ArrayList<>();
    /** What a filter threw. Unlike a service's failure, it ends the selection. */
    public RuntimeException filterFailure;

    /** Adds the printer, the filters and the services, and lists them for the native library. */
    public void addExtensions(Message.Writer message, GpuRuntimeCompileOptions options) {
        callbacks.add(new Callback(Role.PRINTER, (in, out) -> System.out.print(in.text())));
        addFilters(options.deviceFilters(), options.backendPolicy().requirements());
        addConsoleLog(System.getProperty(LOG_PROPERTY, ""));
        add(Role.LOG_SINK, GpuRuntimeLogService.class, (service, in, out) -> {
            GpuRuntimeReceipt receipt = Receipts.read(in);
            service.log(Receipts.levelOf(receipt), in.text());
            service.log(Receipts.asLogRecord(receipt));
        });
        String profile = options.optimizationProfile();
        add(Role.LISTENER, GpuRuntimeLifecycleService.class, (service, in, out) -> {
            GpuRuntimeReceipt receipt = Receipts.read(in);
            service.onReceipt(receipt);
            service.onRuntimeLifecycleEvent(Receipts.asEvent(receipt, profile));
        });
        add(Role.DEVICE_POLICY, GpuRuntimeDevicePolicy.class, Services::advise);
        message.list(callbacks, (to, callback) ->
                to.number(callback.role.ordinal()).text(callback.id).text(callback.version).number(callback.order));
    }

    private void addFilters(List<Predicate<GpuDevice>> filters, List<Predicate<GpuDevice>> requirements) {
        if (!filters.isEmpty() || !requirements.isEmpty()) {
            callbacks.add(new Callback(Role.FILTER, (in, out) -> {
                GpuDevice device = Devices.read(in);
                try {
                    out.flag(Stream.concat(filters.stream(), requirements.stream()).allMatch(it -> it.test(device)));
                } catch (RuntimeException thrown) {
                    filterFailure = thrown;
                    throw thrown;
                }
            }));
        }
    }

    private void addConsoleLog(String stream) {
        if (stream.isEmpty() || stream.equals("off")) {
            return;
        }
        if (!stream.equals("system-out") && !stream.equals("system-err")) {
            throw new GpuRuntimeCompileOptionsException(Errors.details(GpuRuntimeStage.DISCOVER, "log-unknown",
                    "-D" + LOG_PROPERTY + " cannot be '" + stream + "'", "name one of: system-out, system-err, off"));
        }
        callbacks.add(new Callback(Role.LOG_SINK, LOG_PROPERTY, Version.TEXT, 0, (in, out) -> {
            Receipts.read(in);
            (stream.equals("system-out") ? System.out : System.err).println("jtg: " + in.text());
        }));
    }

    /** Adds a reader of the resources that {@code owner} sees, and gives its index. */
    public int addFixtures(Class<?> owner) {
        callbacks.add(new Callback(Role.FIXTURES, (in, out) -> {
            try (InputStream resource = owner.getResourceAsStream("/" + in.text())) {
                out.flag(resource != null).bytes(resource == null ? new byte[0] : resource.readAllBytes());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }));
        return callbacks.size() - 1;
    }

    private <S extends GpuRuntimeService> void add(Role role, Class<S> kind, Body<S> body) {
        try {
            for (S service : ServiceLoader.load(kind)) {
                // One class may be of several kinds, and each is an extension of its own.
                boolean taken =
                        callbacks.stream().anyMatch(other -> other.id.equals(service.id()) && other.role != role);
                String id = taken ? service.id() + "/" + kind.getSimpleName() : service.id();
                callbacks.add(new Callback(role, id, service.extensionVersion(), service.order(),
                        (in, out) -> body.call(service, in, out)));
            }
        } catch (ServiceConfigurationError broken) {
            GpuRuntimeExtensionException error = new GpuRuntimeExtensionException(Errors.details(
                    GpuRuntimeStage.DISCOVER, "service-unloadable", broken.getMessage(),
                    "correct META-INF/services/" + kind.getName()));
            error.initCause(broken);
            throw error;
        }
    }

    private static void advise(GpuRuntimeDevicePolicy policy, Message.Reader in, Message.Writer out) {
        GpuDevice device = Devices.read(in);
        Optional<String> kernel = Optional.of(in.text()).filter(name -> !name.isEmpty());
        GpuRuntimeDevicePolicy.Advice advice = policy.advise(device, kernel, Devices.readHints(in));
        out.flag(advice.reject()).number(advice.score()).text(advice.reason()).fields(advice.facts())
                .texts(advice.quirks());
    }

    /** The native library calls this. The answer starts with whether the callback threw. */
    byte[] call(int index, byte[] question) {
        IN_CALLBACK.set(true);
        try {
            Message.Writer answer = new Message.Writer().flag(false);
            callbacks.get(index).body.accept(new Message.Reader(question), answer);
            return answer.toBytes();
        } catch (RuntimeException | Error thrown) {
            return new Message.Writer().flag(true).text(thrown.toString()).toBytes();
        } finally {
            IN_CALLBACK.set(false);
        }
    }

    public static void refuseCallback() {
        if (IN_CALLBACK.get()) {
            throw Errors.invocation("call-from-service", "a service cannot use a scope",
                    "hand the work to another thread");
        }
    }
}
