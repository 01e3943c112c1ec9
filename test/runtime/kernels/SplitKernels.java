import jtg.api.GPU;

public final class SplitKernels {
    private SplitKernels() {}

    @jtg.api.annotations.GPU
    static void scale(int factor, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = factor * in[i] + i;
    }

    @jtg.api.annotations.GPU
    static void mirror(byte[] in, long[] out) {
        int i = GPU.get_global_id(0);
        if (i < in.length) {
            out[out.length - 1 - i] += in[i];
        }
    }

    @jtg.api.annotations.GPU
    static void smooth(int width, int height, int[] in, int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int sum = 0;
        for (int dy = -2; dy <= 2; dy++) {
            sum += in[Math.min(Math.max(y + dy, 0), height - 1) * width + x];
        }
        out[y * width + x] = sum;
    }

    @jtg.api.annotations.GPU
    static void weigh(int columns, int[] matrix, int[] weights, int[] out) {
        int row = GPU.get_global_id(0);
        int sum = 0;
        for (int k = 0; k < columns; k++) {
            sum += matrix[row * columns + k] * weights[k];
        }
        out[row] = sum;
    }

    @jtg.api.annotations.GPU
    static void tally(int[] keys, int[] counts) {
        counts[keys[GPU.get_global_id(0)]]++;
    }

    @jtg.api.annotations.GPU
    static void look(int[] table, int[] keys) {
        int i = GPU.get_global_id(0);
        keys[i] = table[keys[i]];
    }

    @jtg.api.annotations.GPU
    static void shade(int width, int height, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int x = i % width;
        int y = i / width % height;
        int z = i / width / height;
        out[(z * height + y) * width + x] = in[(z * height + y) * width + Math.max(x - 1, 0)] + y;
    }

    @jtg.api.annotations.GPU
    static void edges(int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        int ahead = i + 3;
        if (ahead >= in.length) {
            ahead = in.length - 1;
        }
        if (i == 0) {
            out[0] = in[1];
        } else {
            out[i] = in[i > 2 ? i - 2 : 0] - in[ahead];
        }
    }

    @jtg.api.annotations.GPU
    static void peek(int first, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        if (in[first + i] > 50) {
            out[i] = in[Math.min(first + i / 3 * 3 + 2, in.length - 1)];
        }
    }

    @jtg.api.annotations.GPU
    static void flip(int width, int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        out[i / width * width + width - 1 - i % width] = in[i];
    }
}
