package jtg.internal.bridge;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import jtg.internal.Errors;
import jtg.internal.files.NativeFile;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeStage;

/** Loads the library that has the functions of {@link Native}. */
public final class NativeLibrary implements NativeFile.Use<Boolean> {
    private static boolean loaded;
    private static volatile Boolean available;

    private NativeLibrary() {}

    public static synchronized void load() {
        try {
            if (!loaded) {
                // In capitals, since shading rewrites a string that is a class's name.
                if (!Native.class.getName().equalsIgnoreCase("JTG.INTERNAL.BRIDGE.NATIVE")) {
                    throw unavailable("shading has moved its classes to " + Native.class.getPackageName(),
                            "leave jtg's own package out of the relocations; ");
                }
                Optional<NativeFile> file = NativeFile.named(File.separatorChar == '/' ? "libjtg.so" : "jtg.dll");
                if (file.isEmpty()) {
                    throw unavailable("the jar has none", "");
                }
                // A file serves one class loader at a time, and each application of a server may have its own jtg.jar.
                for (int copy = 0; !loaded; copy++) {
                    loaded = file.get().use(copy, new NativeLibrary());
                }
            }
        } catch (IOException failure) {
            throw unavailable(failure.getMessage(), NativeFile.FOLDER_HELP + "; ");
        }
    }

    /** Whether it can be loaded, which is tried once. */
    public static boolean isAvailable() {
        if (available == null) {
            try {
                load();
                available = true;
            } catch (GpuRuntimeBackendUnavailableException absent) {
                available = false;
            }
        }
        return available;
    }

    /** Gives false if another class loader has the file. */
    @Override
    @SuppressWarnings("restricted")
    public Boolean of(Path file) throws IOException {
        try {
            System.load(file.toString());
            return true;
        } catch (UnsatisfiedLinkError failure) {
            if (String.valueOf(failure.getMessage()).endsWith("in another classloader")) {
                return false;
            }
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private static GpuRuntimeBackendUnavailableException unavailable(String why, String help) {
        return new GpuRuntimeBackendUnavailableException(Errors.details(GpuRuntimeStage.DISCOVER,
                "native-library-unavailable", "cannot load jtg's library for " + NativeFile.platform() + ": " + why,
                help + "JavaToGpu.useJvm() needs no library"));
    }
}
