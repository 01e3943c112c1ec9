package jtg.internal.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import jtg.internal.Errors;
import jtg.internal.classes.ClassDigests;
import jtg.internal.classes.OriginalName;
import jtg.internal.support.Resources;
import jtg.runtime.GpuRuntimeBundleException;

/** The bundle of one class, which is whole and up to date: the one that javac wrote, or else a new one. */
public record ClassBundle(byte[] bytes, BundleClasses classes) {
    private static final ClassValue<ClassBundle> BUNDLES = new ClassValue<>() {
        @Override
        protected ClassBundle computeValue(Class<?> owner) {
            try {
                return shipped(owner);
            } catch (GpuRuntimeBundleException unusable) {
                if (unusable.blocker().equals(BundleClasses.UNCHECKED)) {
                    throw unusable; // The compiler would read the same files.
                }
                return LateCompilation.of(owner, unusable);
            }
        }
    };

    public static ClassBundle of(Class<?> owner) {
        return BUNDLES.get(owner);
    }

    private static ClassBundle shipped(Class<?> owner) {
        try {
            return shipped(owner.getName(), owner);
        } catch (GpuRuntimeBundleException unusable) {
            String original = OriginalName.of(owner);
            if (original.equals(owner.getName())) {
                throw unusable;
            }
            return shipped(original, owner);
        }
    }

    private static ClassBundle shipped(String original, Class<?> owner) {
        try {
            return checked(read(original, owner.getClassLoader()), original, owner);
        } catch (GpuRuntimeBundleException first) {
            // Two jars may each hold a version of one library, under different names.
            try {
                for (URL other : Collections.list(owner.getClassLoader().getResources(Resources.bundleOf(original)))) {
                    URLConnection connection = other.openConnection();
                    connection.setUseCaches(false);
                    try (InputStream in = connection.getInputStream()) {
                        return checked(in.readAllBytes(), original, owner);
                    } catch (GpuRuntimeBundleException alsoUnusable) {
                        continue;
                    }
                }
            } catch (IOException unreadable) {
                first.addSuppressed(unreadable);
            }
            throw first;
        }
    }

    /** Throws if it is damaged or stale. */
    static ClassBundle checked(byte[] bytes, String original, Class<?> owner) {
        try {
            if (!ClassDigests.isWhole(bytes)) {
                throw Errors.bundle("bundle-damaged",
                        Resources.bundleOf(original) + " is damaged, or is of a newer jtg",
                        "build it again, and keep tools that filter text away from it");
            }
            return new ClassBundle(bytes, new BundleClasses(bytes, original, owner.getName(), owner.getClassLoader()));
        } catch (IOException failure) {
            throw unreadable(Resources.bundleOf(original), failure.getMessage());
        }
    }

    private static byte[] read(String original, ClassLoader loader) {
        String resource = Resources.bundleOf(original);
        try (InputStream in = loader.getResourceAsStream(resource)) {
            if (in == null) {
                throw unreadable(resource, "it is not on the class path");
            }
            return in.readAllBytes();
        } catch (IOException failure) {
            throw unreadable(resource, failure.toString());
        }
    }

    static GpuRuntimeBundleException unreadable(String resource, String why) {
        return Errors.bundle("bundle-unreadable", "cannot read " + resource + ": " + why,
                "compile on x86-64 Linux with jtg.jar on javac's processor path, "
                + "and ship META-INF/jtg with the classes");
    }
}
