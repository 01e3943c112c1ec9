package jtg.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeInvocationException;

/** What the compiler found of a kernel, read without the native library. See {@code jtg::KernelInfo}. */
record BundledKernel(Map<?, ?> info) {
    private static final int HEADER_BYTES = 16;

    /** Throws if the bundle is damaged. */
    static Optional<BundledKernel> of(KernelMethod kernel) {
        return read(kernel, false);
    }

    /** Empty also if the bundle is damaged or out of date. */
    static Optional<BundledKernel> ifCurrent(KernelMethod kernel) {
        try {
            return read(kernel, true);
        } catch (GpuRuntimeBundleException | GpuRuntimeInvocationException unusable) {
            return Optional.empty();
        }
    }

    private static Optional<BundledKernel> read(KernelMethod kernel, boolean checksClasses) {
        ClassLoader loader = kernel.owner.getClassLoader();
        try (InputStream in = loader.getResourceAsStream(kernel.kernelResource())) {
            if (in == null) {
                return Optional.empty();
            }
            byte[] bundle = in.readAllBytes();
            if (checksClasses) {
                new BundleClasses(bundle, kernel.owner.getName(), loader);
            }
            Object manifest = Cbor.read(ByteBuffer.wrap(bundle).position(HEADER_BYTES));
            return maps(manifest instanceof Map<?, ?> members ? members.get("kernels") : null).stream()
                    .filter(info -> kernel.kernelName().equals(info.get("qualifiedName")))
                    .findFirst().map(BundledKernel::new);
        } catch (IOException | BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException
                | ArithmeticException damaged) {
            throw sizeUnknown(kernel, "it cannot be read: " + damaged);
        }
    }

    static GpuRuntimeException sizeUnknown(KernelMethod kernel, String why) {
        return Errors.invocation("global-size-unknown", "the default size of " + kernel + " depends on the ids that it "
                + "reads, which only its bundle tells, and " + why,
                "give a global size, or compile with jtg.jar on javac's processor path");
    }

    private static List<Map<?, ?>> maps(Object list) {
        return list instanceof List<?> items
                ? items.stream().filter(Map.class::isInstance).<Map<?, ?>>map(item -> (Map<?, ?>) item).toList()
                : List.of();
    }

    int dimensions() {
        return info.get("dimensions") instanceof Long dimensions ? dimensions.intValue() : 1;
    }

    boolean hasBarriers() {
        return !(info.get("analysis") instanceof Map<?, ?> analysis && "false".equals(analysis.get("barriers")));
    }

    /** Whether the method, as it was written, gives one of its serial results when its work-items overlap. */
    boolean mayRunInParallel(JvmGuards launch) {
        return info.get("unshared") instanceof Map<?, ?> unshared && launch.surelyHolds(unshared)
                && maps(info.get("hazards")).stream().noneMatch(hazard ->
                        launch.mayBeSameArrays((List<?>) hazard.get("sameArrays"))
                        && launch.mayHold((Map<?, ?>) hazard.get("when")));
    }

    boolean cannotFault(JvmGuards launch) {
        return maps(info.get("entries")).stream().anyMatch(entry ->
                ((List<?>) entry.get("faultSites")).isEmpty() && launch.surelyHolds((Map<?, ?>) entry.get("guard")));
    }
}
