// One explicit step of the heat equation on a five-point stencil with a fixed border.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class HeatStencil {
    @Launch(global = {32, 24}, args = """
            width = 30; height = 22; alpha = 0.2; current = random 660 0 100; next = zeros 660""")
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, float alpha, @GPUGlobal float[] current,
                              @GPUGlobal float[] next) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x >= width || y >= height) {
            return;
        }
        int i = y * width + x;
        boolean border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        float change = border ? 0
                : alpha * (current[i - 1] + current[i + 1] + current[i - width] + current[i + width] - 4 * current[i]);
        next[i] = current[i] + change;
    }
}
