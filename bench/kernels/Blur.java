// A box blur of packed pixels, with clamped edges.
import generator.Problem;
import jtg.api.GPU;

public final class Blur {
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, int[] argb, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int r = 0, g = 0, b = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                int p = argb[Math.min(Math.max(y + dy, 0), height - 1) * width
                        + Math.min(Math.max(x + dx, 0), width - 1)];
                r += p >> 16 & 255;
                g += p >> 8 & 255;
                b += p & 255;
            }
        }
        out[y * width + x] = r / 9 << 16 | g / 9 << 8 | b / 9;
    }

    public static void describe(Problem p) {
        int n = p.size(8192, 2048, 128);
        p.grid(n, n).moves(8.0 * n * n).arguments(n, n, p.random(n * n, 0, 1 << 24), p.random(n * n));
    }
}
