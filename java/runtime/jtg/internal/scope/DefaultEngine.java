package jtg.internal.scope;

import java.lang.System.Logger.Level;
import jtg.internal.compiler.Compiler;
import jtg.internal.engine.Engine;
import jtg.internal.engine.device.DeviceEngine;
import jtg.internal.engine.jvm.JvmEngine;
import jtg.internal.files.NativeFile;
import jtg.internal.support.Log;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeCapabilityException;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceSelectionException;

/** What runs a stream outside any scope. It is opened once, and again only after the shared cache is shut down. */
final class DefaultEngine {
    private static volatile Engine engine;

    private DefaultEngine() {}

    static Engine get() {
        Engine known = engine;
        return known != null && !known.isClosed() ? known : open();
    }

    /** The best device of those that come after one which cannot run some code. Without any, it throws the reason. */
    static synchronized Engine after(Engine unable, GpuRuntimeCapabilityException reason) {
        DeviceEngine failed = (DeviceEngine) unable;
        if (failed.successor == null || failed.successor.isClosed()) {
            GpuDevice device = failed.device().orElseThrow();
            try {
                failed.successor = Engines.SHARED.get(failed.options.excludeDeviceId(device.id()));
            } catch (GpuRuntimeDeviceSelectionException noOther) {
                throw reason;
            }
            Log.at(Level.INFO, "streams that " + device.label() + " cannot run go to "
                    + failed.successor.device().orElseThrow().label() + ": " + reason.summary());
        }
        return failed.successor;
    }

    private static synchronized Engine open() {
        if (Compiler.existsForThisPlatform()) {
            engine = Engines.SHARED.get(GpuRuntimeCompileOptions.defaults());
        } else if (engine == null) {
            Log.at(Level.WARNING, "jtg has no compiler for " + NativeFile.platform() + ", so streams run on the JVM");
            engine = new JvmEngine(null);
        }
        return engine;
    }
}
