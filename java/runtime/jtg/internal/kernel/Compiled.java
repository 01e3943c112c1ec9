package jtg.internal.kernel;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.NativeLibrary;
import jtg.internal.bridge.Orphans;
import jtg.internal.support.Message;

/** What a call of a kernel runs: the kernel in its class's bundle, or its whole fallback group from every jar. */
public final class Compiled {
    private static final ClassValue<Bundle> BUNDLES = new ClassValue<>() {
        @Override
        protected Bundle computeValue(Class<?> owner) {
            NativeLibrary.load();
            ClassBundle found = ClassBundle.of(owner);
            Bundle bundle = new Bundle(Native.decode(found.bytes()));
            bundle.classes.add(found.classes());
            return bundle;
        }
    };

    private static final class Bundle {
        final long address;
        /** One for each bundle that it was made of. */
        final List<BundleClasses> classes = new ArrayList<>();

        Bundle(long address) {
            this.address = address;
            Orphans.releaseAfter(this, address, 0);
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

    /** javac leaves out a kernel that uses live objects. */
    static boolean isInBundle(Class<?> owner, String method) {
        Bundle own = BUNDLES.get(owner);
        try {
            return Native.hasKernel(own.address, Message.utf8(own.classes.get(0).nameOf(method)));
        } finally {
            Reference.reachabilityFence(owner);
        }
    }

    /** The class that has this binary name in the bundle, which shading may have moved. It is not initialized. */
    public Class<?> classNamed(String className) throws ClassNotFoundException {
        Optional<Class<?>> known = bundle.classes.stream().flatMap(part -> part.find(className).stream()).findFirst();
        return known.isPresent() ? known.get() : Class.forName(className, false, loader);
    }

    /** Calls the native library with the bundle and the name of the kernel or group. */
    public static <T> T use(KernelMethod kernel, BiFunction<Long, byte[], T> call) {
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

    private static Bundle gather(Class<?> owner, String group) {
        List<byte[]> members = new ArrayList<>();
        List<BundleClasses> classes = new ArrayList<>();
        for (Class<?> type : Variants.classesOf(owner, group)) {
            members.add(ClassBundle.of(type).bytes());
            classes.add(ClassBundle.of(type).classes());
        }
        Bundle all = new Bundle(Native.gather(
                new Message.Writer().list(members, Message.Writer::bytes).toBytes(), Message.utf8(group)));
        all.classes.addAll(classes);
        return all;
    }
}
