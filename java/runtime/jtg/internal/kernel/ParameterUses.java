package jtg.internal.kernel;

import java.util.BitSet;
import jtg.internal.bridge.Native;
import jtg.internal.support.Message;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeMethodVariantSelectionException;

/** Which parameters a kernel reads and writes. It is exact if a bundle says so; declarations say only what it may. */
public record ParameterUses(boolean isExact, BitSet read, BitSet written) {
    static ParameterUses of(KernelMethod kernel) {
        try {
            return kernel.isLate() ? declared(kernel)
                    : compiled(new Message.Reader(Compiled.use(kernel, Native::uses)));
        } catch (GpuRuntimeBackendUnavailableException | GpuRuntimeBundleException
                | GpuRuntimeMethodVariantSelectionException unreadable) {
            return declared(kernel); // The JVM scope needs no bundle.
        }
    }

    private static ParameterUses compiled(Message.Reader in) {
        ParameterUses uses = new ParameterUses(true, new BitSet(), new BitSet());
        for (int i = 0, count = in.integer(); i < count; i++) {
            uses.read.set(i, in.flag());
            uses.written.set(i, in.flag());
        }
        return uses;
    }

    private static ParameterUses declared(KernelMethod kernel) {
        ParameterUses uses = new ParameterUses(false, new BitSet(), new BitSet());
        for (int i = 0; i < kernel.parameterCount(); i++) {
            uses.read.set(i, !kernel.writesImage(i));
            uses.written.set(i, kernel.writesImage(i) || kernel.access(i) == GpuKernelParameterAccess.READ_WRITE);
        }
        return uses;
    }

    public boolean reads(int position) {
        return read.get(position);
    }

    public boolean writes(int position) {
        return written.get(position);
    }
}
