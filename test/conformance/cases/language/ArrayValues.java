import java.util.Arrays;
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

/** Arrays as values: nested, copied, made in loops, and chosen at run time. */
public final class ArrayValues {
    private static final int[] STEPS = {3, 1, 4, 1, 5};
    private static final short[][] RAGGED = {{1}, {}, {-2, 3, 4}, {5, 6}};

    private ArrayValues() {}

    static int digest(int[] values) {
        int digest = values.length;
        for (int value : values) {
            digest = digest * 31 + value;
        }
        return digest;
    }

    static int[] rotated(int[] values, int by) {
        int[] result = new int[values.length];
        for (int k = 0; k < values.length; k++) {
            result[k] = values[(k + 1) % values.length] + by;
        }
        return result;
    }

    static int[][] product(int[][] left, int[][] right) {
        int[][] result = new int[2][2];
        for (int row = 0; row < 2; row++) {
            for (int column = 0; column < 2; column++) {
                result[row][column] = left[row][0] * right[0][column] + left[row][1] * right[1][column];
            }
        }
        return result;
    }

    @Launch(global = 32, args = "in = random 32 0 99; out = zeros 160")
    @jtg.api.annotations.GPU
    public static void madeInLoops(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        int[] first = {v, i, 7};
        int[] older = first;
        int[] newer = first;
        for (int k = 0; k < v % 5; k++) {
            older[k % 3]++;
            older = newer;
            newer = rotated(newer, k);
        }
        out[5 * i] = digest(older) ^ digest(newer) * 3;
        out[5 * i + 1] = digest(first) + (older == first ? 1 : 0);

        int[][] fibonacci = {{1, 1}, {1, 0}};
        int[][] power = {{1, 0}, {0, 1}};
        for (int n = v; n > 0; n >>= 1) {
            if ((n & 1) != 0) {
                power = product(power, fibonacci);
            }
            fibonacci = product(fibonacci, fibonacci);
        }
        out[5 * i + 2] = power[0][1];

        int[][] pascal = new int[4][];
        for (int row = 0; row < pascal.length; row++) {
            pascal[row] = new int[row + 1];
            for (int k = 0; k <= row; k++) {
                pascal[row][k] = k == 0 || k == row ? v : pascal[row - 1][k - 1] + pascal[row - 1][k];
            }
        }
        out[5 * i + 3] = digest(pascal[v & 3]);

        int[] source = STEPS;
        for (int k = 0; k < v % 3; k++) {
            source = rotated(STEPS, source[k]);
        }
        out[5 * i + 4] = digest(source);
    }

    @Launch(global = 32, args = "in = random 32 0 99; fixed = [9, 8, 7]; out = zeros 192")
    @jtg.api.annotations.GPU
    public static void nestedAndCopied(@GPUGlobal int[] in, @GPUConstant int[] fixed, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        int[][][] cube = new int[2][3][4];
        for (int k = 0; k < 9; k++) {
            cube[k & 1][(v + k) % 3][v * k & 3] += k;
        }
        int[] row = cube[0][v % 3];
        cube[0][v % 3] = cube[1][0];
        cube[1][0] = row;
        row[0] = -1;
        for (int[][] plane : cube) {
            for (int[] line : plane) {
                out[6 * i] = out[6 * i] * 7 + digest(line);
            }
        }
        for (short value : RAGGED[v & 3]) {
            out[6 * i + 1] = out[6 * i + 1] * 10 + value;
        }

        int[] copy = STEPS.clone();
        System.arraycopy(copy, v & 1, copy, v >> 1 & 1, 4);
        System.arraycopy(in, v % 30, copy, 3, v % 3);
        out[6 * i + 2] = digest(copy);
        Arrays.fill(copy, v % 2, 2 + v % 4, v);
        out[6 * i + 3] = digest(Arrays.copyOf(copy, 7)) + digest(Arrays.copyOfRange(fixed, 1, 5));

        int[] chosen = switch (v % 5) {
            case 0 -> in;
            case 1 -> fixed;
            case 2 -> STEPS;
            case 3 -> row;
            default -> null;
        };
        out[6 * i + 4] = chosen == null ? -7 : chosen[2] + chosen.length;

        boolean[][] seen = new boolean[2][2];
        seen[v & 1][v >> 1 & 1] = true;
        Arrays.setAll(copy, k -> seen[k & 1][k >> 1 & 1] ? k : v);
        out[6 * i + 5] = digest(copy);
    }

    @Launch(global = 1, args = "row = 2; column = 1; out = zeros 1")
    @Launch(global = 1, faults = true, args = "row = 3; column = 0; out = zeros 1")
    @Launch(global = 1, faults = true, args = "row = -1; column = 0; out = zeros 1")
    @Launch(global = 1, faults = true, args = "row = 0; column = 2; out = zeros 1")
    @Launch(global = 1, faults = true, args = "row = 1; column = 0; out = zeros 1")
    @jtg.api.annotations.GPU
    public static void rowsHaveBounds(int row, int column, @GPUGlobal int[] out) {
        int[][] matrix = new int[3][2];
        matrix[row][column] = 5;
        out[0] = RAGGED[row][column] + matrix[2][1];
    }
}
