// A convolutional layer with filters of 3 by 3, on a padded input.
import generator.Problem;
import jtg.api.GPU;

public final class Convolution {
    @jtg.api.annotations.GPU
    public static void kernel(int channels, int size, float[] in, float[] w, float[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int o = GPU.get_global_id(2);
        int padded = size + 2;
        float sum = 0;
        for (int c = 0; c < channels; c++) {
            for (int dy = 0; dy < 3; dy++) {
                for (int dx = 0; dx < 3; dx++) {
                    sum += in[(c * padded + y + dy) * padded + x + dx] * w[((o * channels + c) * 3 + dy) * 3 + dx];
                }
            }
        }
        out[(o * size + y) * size + x] = sum;
    }

    public static void describe(Problem p) {
        int size = p.size(256, 64, 16);
        int channels = p.size(64, 32, 8);
        p.grid(size, size, channels);
        p.arguments(channels, size, p.random(channels * (size + 2) * (size + 2)), p.random(channels * channels * 9),
                p.random(channels * size * size));
    }
}
