// Counts the iterations until each point of the plane escapes.
import generator.Problem;
import jtg.api.GPU;

public final class Mandelbrot {
    @jtg.api.annotations.GPU
    public static void kernel(int size, int[] out) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        double cx = 3.0 * column / size - 2;
        double cy = 3.0 * row / size - 1.5;
        double x = 0, y = 0;
        int iterations = 0;
        while (iterations < 256 && x * x + y * y < 4) {
            double t = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = t;
            iterations++;
        }
        out[row * size + column] = iterations;
    }

    public static void describe(Problem p) {
        int n = p.size(4096, 512, 64);
        p.grid(n, n).needsExactMath().arguments(n, p.random(n * n));
    }
}
