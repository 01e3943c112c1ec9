package jtg.internal;

import java.lang.System.Logger.Level;
import jtg.internal.compiler.Compiler;
import jtg.internal.files.NativeFile;
import jtg.runtime.GpuRuntimeCompileOptions;

/** What runs a stream outside any scope. It is opened once, and again only after the shared cache is shut down. */
final class DefaultEngine {
    private static volatile Engine engine;

    private DefaultEngine() {}

    static Engine in(Engines shared) {
        Engine known = engine;
        return known != null && !known.isClosed() ? known : open(shared);
    }

    private static synchronized Engine open(Engines shared) {
        if (Compiler.existsForThisPlatform()) {
            engine = shared.get(GpuRuntimeCompileOptions.defaults());
        } else if (engine == null) {
            Log.at(Level.WARNING, "jtg has no compiler for " + NativeFile.platform() + ", so streams run on the JVM");
            engine = new JvmEngine(null);
        }
        return engine;
    }
}
