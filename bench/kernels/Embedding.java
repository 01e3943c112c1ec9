// Looks up each token's vector, and adds that of its position.
import generator.Problem;
import jtg.api.GPU;

public final class Embedding {
    @jtg.api.annotations.GPU
    public static void kernel(int dim, int context, int[] tokens, float[] words, float[] positions, float[] out) {
        int t = GPU.get_global_id(0);
        int d = GPU.get_global_id(1);
        int token = tokens[t];
        out[t * dim + d] = words[token * dim + d] + positions[(t % context) * dim + d];
    }

    public static void describe(Problem p) {
        int tokens = p.size(100000, 10000, 600);
        int dim = p.size(576, 576, 24);
        int words = 5000;
        int context = 500;
        p.grid(tokens, dim).moves(4.0 * dim * (tokens + words + context));
        p.arguments(dim, context, p.random(tokens, 0, words), p.random(words * dim), p.random(context * dim),
                p.random(tokens * dim));
    }
}
