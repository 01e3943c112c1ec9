import jtg.api.GpuBackendTarget;
import jtg.api.annotations.GPU;
import jtg.api.annotations.GPUDeviceConstraint;
import jtg.api.annotations.GPUFallbackVariant;

/** One group, whose variants tell themselves apart. */
public final class Variants {
    private Variants() {}

    @GPU
    @GPUFallbackVariant(group = "mark", id = "vulkan", priority = 5, compatibilityNote = "Vulkan only")
    @GPUDeviceConstraint(backends = GpuBackendTarget.VULKAN)
    public static void onVulkan(int[] out) {
        out[0] = 5;
    }

    @GPU
    @GPUFallbackVariant(group = "mark")
    public static void anywhere(int[] out) {
        out[0] = 1;
    }
}
