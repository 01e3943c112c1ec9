// Normalises each row to a mean of 0 and a variance of 1, then scales and shifts it.
import generator.Problem;
import jtg.api.GPU;

public final class LayerNorm {
    @jtg.api.annotations.GPU
    public static void kernel(int tokens, int width, float[] x, float[] gain, float[] shift, float[] y) {
        int t = GPU.get_global_id(0);
        if (t < tokens) {
            int start = t * width, end = start + width;
            float mean = 0;
            for (int i = start; i < end; i++) {
                mean += x[i];
            }
            mean /= width;
            float variance = 0;
            for (int i = start; i < end; i++) {
                variance += (x[i] - mean) * (x[i] - mean);
            }
            float scale = (float) (1.0 / Math.sqrt(variance / width + 1e-5));
            for (int i = 0; i < width; i++) {
                y[start + i] = (x[start + i] - mean) * scale * gain[i] + shift[i];
            }
        }
    }

    public static void describe(Problem p) {
        int tokens = p.size(80000, 8000, 100);
        int width = p.size(768, 768, 48);
        p.grid(tokens).testsItsIds().moves(8.0 * tokens * width);
        p.arguments(tokens, width, p.random(tokens * width, -3, 3), p.random(width, 0.5, 1.5), p.random(width),
                p.random(tokens * width));
    }
}
