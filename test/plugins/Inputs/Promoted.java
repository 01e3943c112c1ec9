import java.nio.file.Path;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;

/** Runs a kernel with the profile and the token folder that its arguments name. */
final class Promoted {
    private Promoted() {}

    public static void main(String[] arguments) {
        GpuRuntimeCompileOptions options =
                GpuRuntimeCompileOptions.defaults().withProfile(arguments[0]).withTokenFolder(Path.of(arguments[1]));
        int[] data = {-17};
        GpuScope scope = JavaToGpu.useStandardBackendAndDevice(options);
        try (scope) {
            Digits.last(data);
        }
        System.out.println("data = [" + data[0] + "]");
    }
}
