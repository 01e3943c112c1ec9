// Helpers that are called too often to inline, and recursion of a constant depth.
import jtg.api.GPU;
import oracle.Launch;

public final class RealCalls {
    private record Pair(int low, long high, boolean isOdd) {}

    private static Pair mix(Pair pair, int rounds, int[] table) {
        int low = pair.low;
        long high = pair.high;
        int[] recent = new int[4];
        for (int round = 0; round < rounds; round++) {
            low = low * 31 + table[(low >>> 20 & 3) + round] + recent[low & 3]++;
            high += pair.isOdd ? low : -low;
        }
        return new Pair(low, high, (low & 4) != 0);
    }

    private static Pair tree(Pair pair, int depth, int rounds, int[] table) {
        return depth == 0 ? mix(pair, rounds, table)
                : tree(tree(pair, depth - 1, rounds, table), depth - 1, rounds, table);
    }

    /** Only the later calls can pass the table's end, and the fault must name their line. */
    @Launch(global = 70, args = "rounds = 3; table = random 7 -99 99; out = zeros 70")
    @Launch(global = 1, faults = true, args = "rounds = 3; table = random 6 -99 99; out = zeros 70")
    @jtg.api.annotations.GPU
    public static void kernel(int rounds, int[] table, long[] out) {
        int i = GPU.get_global_id(0);
        Pair first = tree(new Pair(i, 0, false), 6, rounds, table);
        Pair second = tree(first, 6, rounds + 1, table);
        out[i] = second.high + second.low;
    }
}
