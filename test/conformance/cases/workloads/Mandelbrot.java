// Escape-time image of the Mandelbrot set, coloured round the hue wheel as ARGB.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Mandelbrot {
    private static final int BLACK = 0xFF000000;

    private static int escapeTime(double cRe, double cIm, int limit) {
        double re = 0;
        double im = 0;
        for (int n = 0; n < limit; n++) {
            if (re * re + im * im > 4) {
                return n;
            }
            double nextRe = re * re - im * im + cRe;
            im = 2 * re * im + cIm;
            re = nextRe;
        }
        return limit;
    }

    private static int rgb(int red, int green, int blue) {
        return BLACK | red << 16 | green << 8 | blue;
    }

    private static int hue(int step) {
        int rising = step % 256;
        int falling = 255 - rising;
        return switch (step / 256 % 6) {
            case 0 -> rgb(255, rising, 0);
            case 1 -> rgb(falling, 255, 0);
            case 2 -> rgb(0, 255, rising);
            case 3 -> rgb(0, falling, 255);
            case 4 -> rgb(rising, 0, 255);
            default -> rgb(255, 0, falling);
        };
    }

    @Launch(global = {40, 24}, args = """
            width = 38; height = 24; centerRe = -0.7453; centerIm = 0.1127; span = 0.02;
            maxIterations = 500; pixels = zeros 912""")
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, double centerRe, double centerIm, double span,
                              int maxIterations, @GPUGlobal int[] pixels) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x >= width || y >= height) {
            return;
        }
        double scale = span / width;
        int n = escapeTime(centerRe + (x - width / 2.0) * scale, centerIm + (y - height / 2.0) * scale,
                maxIterations);
        pixels[y * width + x] = n == maxIterations ? BLACK : hue(11 * n);
    }
}
