// Rotates an image of shorts by a quarter turn, with a flat index.
import generator.Problem;
import jtg.api.GPU;

public final class RotateScan {
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, short[] scan, short[] rotated) {
        int pixel = GPU.get_global_id(0);
        if (pixel < width * height) {
            int row = pixel / width;
            int column = pixel - row * width;
            rotated[column * height + (height - 1 - row)] = scan[pixel];
        }
    }

    public static void describe(Problem p) {
        int width = p.size(12000, 3000, 120);
        int height = p.size(9000, 2000, 90);
        int pixels = width * height;
        p.grid(pixels).testsItsIds().moves(4.0 * pixels);
        p.arguments(width, height, p.random(pixels, 0, 4096), p.random(pixels, 0, 4096));
    }
}
