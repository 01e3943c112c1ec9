// Moves falling particles, each of which is a position and a velocity in one array.
import generator.Problem;
import jtg.api.GPU;

public final class Particles {
    @jtg.api.annotations.GPU
    public static void kernel(float dt, float[] p) {
        int at = GPU.get_global_id(0) * 6;
        p[at + 4] -= 9.81f * dt;
        for (int d = 0; d < 3; d++) {
            p[at + d] += p[at + 3 + d] * dt;
        }
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 24, 1 << 22, 1 << 12);
        p.grid(n).moves(48.0 * n).arguments(0.01, p.random(6 * n));
    }
}
