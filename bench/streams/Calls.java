package streams;

import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.GpuStream;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;

/** What a stream adds to a launch, once it is warm and the first time. */
final class Calls {
    private static final int ITEMS = 1024;
    private static final int CALLS = 2000;

    private Calls() {}

    @jtg.api.annotations.GPU
    static void saxpy(float a, float[] x, float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }

    private static double each(Runnable call) {
        Runnable many = () -> {
            for (int i = 0; i < CALLS; i++) {
                call.run();
            }
        };
        for (int round = 0; round < 150; round++) {
            many.run();
        }
        return Timing.micros(many) / CALLS;
    }

    static void measure(GpuScope scope) {
        float a = ITEMS;
        float[] x = new float[ITEMS];
        float[] y = new float[ITEMS];
        GpuBuffer<float[]> from = scope.upload(x);
        GpuBuffer<float[]> to = scope.upload(y);
        GpuPreparedLauncher onBuffers = JavaToGpu.prepare(Calls.class, "saxpy", a, from, to);
        GpuPreparedLauncher onArrays = JavaToGpu.prepare(Calls.class, "saxpy", a, x, y);
        System.out.println("| A warm call of 1,024 elements | Prepared launch, us | Stream, us |\n|-|-:|-:|");
        System.out.printf("| On buffers | %.1f | %.1f |%n", each(onBuffers::run), each(() ->
                GpuStream.range(0, ITEMS).forEach(i -> to.array()[i] = a * from.array()[i] + to.array()[i])));
        System.out.printf("| On Java arrays | %.1f | %.1f |%n%n", each(onArrays::run),
                each(() -> GpuStream.range(0, ITEMS).forEach(i -> y[i] = a * x[i] + y[i])));
    }

    /** In a JVM that has done nothing else but open the device. */
    static void first() {
        float a = ITEMS;
        float[] x = {1, 2, 3};
        float[] y = {10, 20, 30};
        long start = System.nanoTime();
        GpuStream.range(0, x.length).forEach(i -> y[i] = a * x[i] + y[i]);
        long millis = (System.nanoTime() - start) / 1_000_000;
        Timing.check("saxpy", new float[] {1034, 2068, 3102}, y);
        System.out.println("The first result came after " + millis + " ms.");
    }
}
