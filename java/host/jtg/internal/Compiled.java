package jtg.internal;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeInvocationException;
import jtg.runtime.GpuRuntimeStage;

/** What a call of a kernel runs: the kernel in its class's bundle, or its whole fallback group from every jar. */
final class Compiled {
    private static final ClassValue<Bundle> BUNDLES = new ClassValue<>() {
        @Override
        protected Bundle computeValue(Class<?> owner) {
            Native.load();
            byte[] bytes = read(owner, owner.getName());
            Bundle bundle = new Bundle(Native.decode(bytes));
            bundle.classes.add(check(bytes, owner, owner.getName()));
            return bundle;
        }
    };

    private static final class Bundle {
        final long address;
        /** One for each bundle that it was made of. */
        final List<BundleClasses> classes = new ArrayList<>();

        Bundle(long address) {
            this.address = address;
            Orphans.releaseAfter(this, address);
        }
    }

    final String openClSource;
    private final Bundle bundle;
    private final byte[] name;
    private final ClassLoader loader;

    Compiled(Class<?> owner, String method) {
        loader = owner.getClassLoader();
        Bundle own = BUNDLES.get(owner);
        String kernel = own.classes.get(0).nameOf(method);
        Message.Reader facts = new Message.Reader(Native.describe(own.address, Message.utf8(kernel)));
        Reference.reachabilityFence(owner);
        String group = facts.text();
        openClSource = facts.text();
        name = Message.utf8(group.isEmpty() ? kernel : group);
        bundle = group.isEmpty() ? own : gather(owner, group);
    }

    /** The class that has this binary name in the bundle, which shading may have moved. It is not initialized. */
    Class<?> classNamed(String className) throws ClassNotFoundException {
        Optional<Class<?>> known = bundle.classes.stream().flatMap(part -> part.find(className).stream()).findFirst();
        return known.isPresent() ? known.get() : Class.forName(className, false, loader);
    }

    /** Calls the native library with the bundle and the name of the kernel or group. */
    static <T> T use(KernelMethod kernel, BiFunction<Long, byte[], T> call) {
        if (kernel == null) {
            return call.apply(0L, new byte[0]);
        }
        Compiled compiled = kernel.compiled();
        try {
            return call.apply(compiled.bundle.address, compiled.name);
        } finally {
            Reference.reachabilityFence(compiled);
        }
    }

    /** A stale bundle of some other group does no harm. */
    private static Bundle gather(Class<?> owner, String group) {
        List<byte[]> members = new ArrayList<>();
        List<BundleClasses> classes = new ArrayList<>();
        for (String className : classesWithVariants(owner)) {
            byte[] bytes = read(owner, className);
            if (hasGroup(new Bundle(Native.decode(bytes)), group)) {
                members.add(bytes);
                classes.add(check(bytes, owner, className));
            }
        }
        Bundle all = new Bundle(Native.gather(
                new Message.Writer().list(members, Message.Writer::bytes).toBytes(), Message.utf8(group)));
        all.classes.addAll(classes);
        return all;
    }

    private static boolean hasGroup(Bundle bundle, String group) {
        try {
            return new Message.Reader(Native.describe(bundle.address, Message.utf8(group))).text().equals(group);
        } catch (GpuRuntimeInvocationException notFound) {
            return false;
        } finally {
            Reference.reachabilityFence(bundle);
        }
    }

    private static Set<String> classesWithVariants(Class<?> owner) {
        Set<String> classes = new TreeSet<>(Set.of(owner.getName()));
        try {
            for (URL index : Collections.list(owner.getClassLoader().getResources(Resources.VARIANTS))) {
                try (InputStream in = index.openStream()) {
                    new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(classes::add);
                }
            }
        } catch (IOException failure) {
            throw unreadable(Resources.VARIANTS, failure.toString());
        }
        return classes;
    }

    private static BundleClasses check(byte[] bundle, Class<?> beside, String className) {
        try {
            return new BundleClasses(bundle, className, beside.getClassLoader());
        } catch (IOException failure) {
            throw unreadable(Resources.bundleOf(className), failure.getMessage());
        }
    }

    private static byte[] read(Class<?> beside, String className) {
        String resource = Resources.bundleOf(className);
        try (InputStream in = beside.getClassLoader().getResourceAsStream(resource)) {
            if (in == null) {
                throw unreadable(resource, "it is not on the class path");
            }
            return in.readAllBytes();
        } catch (IOException failure) {
            throw unreadable(resource, failure.toString());
        }
    }

    private static GpuRuntimeBundleException unreadable(String resource, String why) {
        return new GpuRuntimeBundleException(Errors.details(GpuRuntimeStage.LOAD, "bundle-unreadable",
                "cannot read " + resource + ": " + why,
                "compile with jtg.jar on javac's processor path, and ship META-INF/jtg with the classes"));
    }
}
