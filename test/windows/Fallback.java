import java.util.Arrays;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;

/** Runs wherever it can. */
public final class Fallback {
    private Fallback() {}

    @jtg.api.annotations.GPU
    static void triple(float[] data) {
        data[GPU.get_global_id(0)] *= 3;
    }

    public static void main(String[] arguments) {
        float[] data = {4, 8};
        try (GpuScope scope =
                JavaToGpu.useStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults().withJvmFallback())) {
            triple(data);
            System.out.println(Arrays.toString(data) + (scope.device().isEmpty() ? " on the JVM" : " on a device"));
        }
    }
}
