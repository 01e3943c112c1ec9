package jtg.internal;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeStage;

/** What a call of a kernel runs: the kernel in its class's bundle, or its whole fallback group from every jar. */
final class Compiled {
    private static final ClassValue<Bundle> BUNDLES = new ClassValue<>() {
        @Override
        protected Bundle computeValue(Class<?> owner) {
            Native.load();
            return new Bundle(Native.decode(read(owner, owner.getName())));
        }
    };

    private static final class Bundle {
        final long address;

        Bundle(long address) {
            this.address = address;
            Handle.releaseAfter(this, address);
        }
    }

    final String openClSource;
    private final Bundle bundle;
    private final byte[] name;

    Compiled(Class<?> owner, String kernel) {
        Bundle own = BUNDLES.get(owner);
        Message.Reader facts = new Message.Reader(Native.describe(own.address, Message.utf8(kernel)));
        Reference.reachabilityFence(owner);
        String group = facts.text();
        openClSource = facts.text();
        name = Message.utf8(group.isEmpty() ? kernel : group);
        bundle = group.isEmpty() ? own : new Bundle(Native.gather(bundlesWithVariants(owner), name));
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

    private static byte[] bundlesWithVariants(Class<?> owner) {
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
        List<byte[]> bundles = new ArrayList<>();
        classes.forEach(name -> bundles.add(read(owner, name)));
        return new Message.Writer().list(bundles, Message.Writer::bytes).toBytes();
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
