// The attention scores of each head: a batch of triangular products.
import generator.Problem;
import jtg.api.GPU;

public final class CausalScores {
    @jtg.api.annotations.GPU
    public static void kernel(int length, int dim, float scale, float[] queries, float[] keys, float[] scores) {
        int key = GPU.get_global_id(0);
        int query = GPU.get_global_id(1);
        int head = GPU.get_global_id(2);
        if (key > query) {
            return;
        }
        int q = (head * length + query) * dim;
        int k = (head * length + key) * dim;
        float dot = 0;
        for (int d = 0; d < dim; d++) {
            dot += queries[q + d] * keys[k + d];
        }
        scores[(head * length + query) * length + key] = dot * scale;
    }

    public static void describe(Problem p) {
        int heads = p.size(24, 8, 4);
        int length = p.size(1000, 300, 50);
        int dim = p.size(96, 96, 24);
        p.grid(length, length, heads);
        p.arguments(length, dim, 0.102, p.random(heads * length * dim), p.random(heads * length * dim),
                p.random(heads * length * length));
    }
}
