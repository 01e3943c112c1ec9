import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;

/** Times from Java the launches that {@code jtg-bench --runtime} times from C++, with the same kernel and method. */
public final class LaunchCost {
    private static final int ITEMS = 1024;
    private static final int SAMPLES = 11;
    /** Enough for the JIT compiler to be done. */
    private static final int WARM_UPS = 15;

    private LaunchCost() {}

    @jtg.api.annotations.GPU
    static void transform(float[] input, float[] output) {
        int i = GPU.get_global_id(0);
        output[i] = 2.0f + GPU.sin(input[i]);
    }

    /** The one argument, if there is one, is the number of calls in a sample. */
    public static void main(String[] arguments) {
        int calls = arguments.length == 0 ? 2000 : Integer.parseInt(arguments[0]);
        long start = System.nanoTime();
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            float[] first = new float[ITEMS];
            transform(new float[ITEMS], first);
            long millis = (System.nanoTime() - start) / 1_000_000;
            check(first);
            System.out.println(scope.device().orElseThrow().label() + ", Java " + Runtime.version());
            System.out.println("The first result came " + millis + " ms after the call that opens the scope.\n");
            System.out.println("| Work | Java, us | Garbage, bytes |\n|-|-:|-:|");
            GpuBuffer<float[]> output = scope.allocate(float[].class, ITEMS);
            GpuPreparedLauncher resident =
                    JavaToGpu.prepare(LaunchCost.class, "transform", scope.allocate(float[].class, ITEMS), output);
            measure("A queued launch", calls, resident::submit, scope);
            measure("A launch and a wait", calls, resident::run, scope);
            check(output.toArray());

            float[] from = new float[ITEMS];
            float[] to = new float[ITEMS];
            GpuPreparedLauncher copying = JavaToGpu.prepare(LaunchCost.class, "transform", from, to);
            measure("4 KiB up, a launch, 4 KiB down", calls, copying::run, scope);
            check(to);
            Arrays.fill(to, 0);
            measure("The same, as a plain call", calls, () -> transform(from, to), scope);
            check(to);
        }
    }

    private static void measure(String what, int calls, Runnable work, GpuScope scope) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] micros = new double[SAMPLES];
        long garbage = 0;
        for (int sample = -WARM_UPS; sample < SAMPLES; sample++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            for (int call = 0; call < calls; call++) {
                work.run();
            }
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            scope.finish();
            if (sample >= 0) {
                micros[sample] = (System.nanoTime() - start) / 1e3 / calls;
                garbage += allocated;
            }
        }
        Arrays.sort(micros);
        System.out.printf("| %s | %.2f | %.2f |%n", what, micros[SAMPLES / 2], (double) garbage / SAMPLES / calls);
    }

    private static void check(float[] results) {
        for (float result : results) {
            if (result != 2) {
                throw new AssertionError("the kernel gave " + result + " for 2 + sin(0)");
            }
        }
    }
}
