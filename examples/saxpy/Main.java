import java.util.Arrays;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;

/** Calls the kernel on the best device. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        float[] x = {1, 2, 3};
        float[] y = {10, 20, 30};
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            Saxpy.saxpy(2, x, y);
            System.out.println(Arrays.toString(y) + " on " + scope.device().orElseThrow().name());
        }
    }
}
