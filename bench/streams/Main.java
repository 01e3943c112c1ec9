package streams;

import jtg.api.GpuScope;
import jtg.api.JavaToGpu;

/** {@code streams.Main first|calls|tree|jdk|buffers [ELEMENTS]} times streams on the best device. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            System.out.println(scope.device().orElseThrow().label() + ", Java " + Runtime.version() + "\n");
            int count = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 0;
            switch (arguments.length > 0 ? arguments[0] : "") {
                case "first" -> Calls.first();
                case "calls" -> Calls.measure(scope);
                case "tree" -> Trees.measure(scope, count > 0 ? count : 1 << 22);
                case "jdk" -> BesideJdk.measure(count > 0 ? count : 1 << 24);
                case "buffers" -> OnBuffers.measure(scope, count > 0 ? count : 1 << 28);
                default -> throw new IllegalArgumentException("name one of: first, calls, tree, jdk, buffers");
            }
        }
    }
}
