package jtg.internal;

import java.util.Map;
import jtg.api.JvmGrid;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.Scope;
import jtg.runtime.GpuGeneratedLauncher;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeException.Details;
import jtg.runtime.GpuRuntimeStage;

/** What rewritten kernels and generated launchers call. Classes compiled earlier rely on these signatures. */
public final class KernelCall {
    private KernelCall() {}

    /** False within a work-item on the JVM, where the kernel's body must run. */
    public static boolean isFromHost() {
        return !JvmGrid.inWorkItem();
    }

    public static void launch(Class<?> owner, String signature, Object[] arguments) {
        Scope.invoke(KernelMethod.withSignature(owner, signature), null, null, arguments);
    }

    /** The owner goes by name, since the launcher's package may be unable to see it. */
    public static GpuGeneratedLauncher launcher(Class<?> launcher, String owner, String signature) {
        try {
            Class<?> type = Class.forName(owner, false, launcher.getClassLoader());
            return new GpuGeneratedLauncher(KernelMethod.withSignature(type, signature));
        } catch (ClassNotFoundException missing) {
            throw new GpuRuntimeBundleException(new Details(GpuRuntimeStage.LOAD, "kernel-not-found",
                    "there is no class " + owner, "delete its launcher, " + launcher.getName(), "", Map.of()));
        }
    }
}
