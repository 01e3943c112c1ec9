// One generation of Conway's Life on a torus, with a flat index.
import generator.Problem;
import jtg.api.GPU;

public final class Life {
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, byte[] in, byte[] out) {
        int cell = GPU.get_global_id(0);
        int x = cell % width;
        int y = cell / width;
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                if (dx != 0 || dy != 0) {
                    alive += in[(y + dy + height) % height * width + (x + dx + width) % width];
                }
            }
        }
        out[cell] = (byte) (alive == 3 || alive == 2 && in[cell] == 1 ? 1 : 0);
    }

    public static void describe(Problem p) {
        int n = p.size(8192, 1024, 128);
        p.grid(n * n).moves(2.0 * n * n).arguments(n, n, p.random(n * n, 0, 2), p.randomBytes(n * n));
    }
}
