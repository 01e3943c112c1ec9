package land;

import java.util.function.IntUnaryOperator;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import land.generated.Main_render_GpuLauncher;

/** A kernel that names other classes in each way that shading must follow. It compares itself with the JVM. */
public final class Main {
    private static final int SEA_LEVEL = 3;
    private static final int[] HEIGHTS = {1, 8, 4, 2};

    private enum Ground { SEA, SAND, ROCK }

    private Main() {}

    private static int pixel(int index) {
        IntUnaryOperator raise = height -> height + index;
        int height = HEIGHTS[index];
        Ground ground = height < SEA_LEVEL ? Ground.SEA : height < 6 ? Ground.SAND : Ground.ROCK;
        return 100 * ground.ordinal() + raise.applyAsInt(height);
    }

    @jtg.api.annotations.GPU
    public static void render(int[] pixels) {
        pixels[GPU.get_global_id(0)] = pixel(GPU.get_global_id(0));
    }

    public static void main(String[] arguments) {
        int[] pixels = new int[HEIGHTS.length];
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            Main_render_GpuLauncher.invokeWithConfig(JavaToGpu.launch1D(pixels.length), pixels);
            scope.finish();
        }
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i] != pixel(i)) {
                throw new AssertionError("pixel " + i + " is " + pixels[i]);
            }
        }
        System.out.println("all " + pixels.length + " pixels are the JVM's");
    }
}
