// Scalars and array references that trade places on each iteration of a loop are all updated at once.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class LoopCarriedSwap {
    @Launch(global = 8, args = """
            iterations = [0, 1, 2, 3, 4, 5, 10, 13]; ping = iota 8; pong = random 8 100 200;
            out = zeros 24""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] iterations, @GPUGlobal int[] ping, @GPUGlobal int[] pong,
            @GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        int a = 1, b = 2, c = 3;
        long older = 0, newer = 1;
        int[] from = ping;
        int[] to = pong;
        for (int t = 0; t < iterations[i]; t++) {
            int first = a;
            a = b;
            b = c;
            c = first;
            newer = older + (older = newer);
            to[i] = from[i] * 2 + t;
            int[] spare = from;
            from = to;
            to = spare;
        }
        out[3 * i] = a * 100 + b * 10 + c;
        out[3 * i + 1] = older * 1000 + newer;
        out[3 * i + 2] = from[i] - to[i];
    }
}
