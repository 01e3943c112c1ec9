package jtg.internal.engine.jvm;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtg.internal.kernel.ClassBundle;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuRuntimeBundleException;

/** What the compiler found of a kernel, read without the native library. See {@code jtg::KernelInfo}. */
record BundledKernel(Map<?, ?> info) {
    private static final int HEADER_BYTES = 16;

    /** Empty if there is no bundle that is up to date. */
    static Optional<BundledKernel> of(KernelMethod kernel) {
        try {
            ClassBundle bundle = ClassBundle.of(kernel.owner);
            String name = bundle.classes().nameOf(kernel.kernelName());
            Object manifest = Cbor.read(ByteBuffer.wrap(bundle.bytes()).position(HEADER_BYTES));
            return maps(manifest instanceof Map<?, ?> members ? members.get("kernels") : null).stream()
                    .filter(info -> name.equals(info.get("qualifiedName"))).findFirst().map(BundledKernel::new);
        } catch (GpuRuntimeBundleException unusable) {
            return Optional.empty();
        }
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
