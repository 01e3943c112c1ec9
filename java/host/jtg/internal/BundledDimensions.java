package jtg.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import jtg.runtime.GpuRuntimeException;

/** Tells the JVM scope what the compiler found of a kernel's ids. See {@code jtg::KernelInfo::dimensions}. */
final class BundledDimensions {
    static final int UNKNOWN = -1;
    private static final int HEADER_BYTES = 16;

    private BundledDimensions() {}

    static int of(KernelMethod kernel) {
        try (InputStream in = kernel.owner.getClassLoader().getResourceAsStream(kernel.kernelResource())) {
            Object manifest = in == null ? null : Cbor.read(ByteBuffer.wrap(in.readAllBytes()).position(HEADER_BYTES));
            if (manifest instanceof Map<?, ?> members && members.get("kernels") instanceof List<?> kernels) {
                for (Object each : kernels) {
                    if (each instanceof Map<?, ?> info && kernel.kernelName().equals(info.get("qualifiedName"))) {
                        return info.get("dimensions") instanceof Long dimensions ? dimensions.intValue() : 1;
                    }
                }
            }
            return UNKNOWN;
        } catch (IOException | BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException
                | ArithmeticException damaged) {
            throw unknown(kernel, "it cannot be read: " + damaged);
        }
    }

    static GpuRuntimeException unknown(KernelMethod kernel, String why) {
        return Errors.invocation("global-size-unknown", "the default size of " + kernel + " depends on the ids that it "
                + "reads, which only its bundle tells, and " + why,
                "give a global size, or compile with jtg.jar on javac's processor path");
    }
}
