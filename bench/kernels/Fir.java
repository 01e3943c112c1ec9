// A filter with a finite impulse response.
import generator.Problem;
import jtg.api.GPU;

public final class Fir {
    @jtg.api.annotations.GPU
    public static void kernel(int taps, float[] signal, float[] weights, float[] out) {
        int i = GPU.get_global_id(0);
        float sum = 0;
        for (int k = 0; k < taps; k++) {
            sum += signal[i + k] * weights[k];
        }
        out[i] = sum;
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 24, 1 << 18, 1 << 12);
        int taps = p.size(128, 128, 16);
        p.grid(n).arguments(taps, p.random(n + taps), p.random(taps), p.random(n));
    }
}
