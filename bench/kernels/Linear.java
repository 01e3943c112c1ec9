// A dense layer: a product with transposed weights, and a bias.
import generator.Problem;
import jtg.api.GPU;

public final class Linear {
    @jtg.api.annotations.GPU
    public static void kernel(int inputs, int outputs, float[] x, float[] w, float[] bias, float[] y) {
        int o = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        float sum = bias[o];
        for (int k = 0; k < inputs; k++) {
            sum += x[row * inputs + k] * w[o * inputs + k];
        }
        y[row * outputs + o] = sum;
    }

    public static void describe(Problem p) {
        int rows = p.size(2048, 256, 64);
        int outputs = p.size(4096, 512, 128);
        int inputs = p.size(1024, 256, 32);
        p.grid(outputs, rows).multiplies(rows, outputs, inputs);
        p.arguments(inputs, outputs, p.random(rows * inputs), p.random(outputs * inputs), p.random(outputs),
                p.random(rows * outputs));
    }
}
