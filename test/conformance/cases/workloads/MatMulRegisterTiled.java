// C = A * B where each work-item keeps a 4 by 4 patch of C in a private matrix and the square
// work-group stages slabs of A and B in local memory. Each slab holds 32 floats per unit of group edge.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class MatMulRegisterTiled {
    private static final int PATCH = 4;
    private static final int DEPTH = 8;

    /** Copies a window of a matrix with the whole group, padding with zeros. */
    private static void stage(float[] slab, int slabRows, int slabColumns,
                              float[] matrix, int rows, int columns, int top, int left) {
        int edge = GPU.get_local_size(0);
        int first = GPU.get_local_id(1) * edge + GPU.get_local_id(0);
        for (int i = first; i < slabRows * slabColumns; i += edge * edge) {
            int row = top + i / slabColumns;
            int column = left + i % slabColumns;
            slab[i] = row < rows && column < columns ? matrix[row * columns + column] : 0;
        }
    }

    @Launch(global = {8, 8}, local = {4, 4}, args = """
            m = 22; n = 27; k = 35; a = random 770 -1 1; b = random 945 -1 1; c = zeros 594;
            slabA = zeros 128; slabB = zeros 128""")
    @jtg.api.annotations.GPU
    public static void kernel(int m, int n, int k, @GPUGlobal float[] a, @GPUGlobal float[] b,
                              @GPUGlobal float[] c, @GPULocal float[] slabA, @GPULocal float[] slabB) {
        int block = GPU.get_local_size(0) * PATCH;
        int top = GPU.get_group_id(1) * block;
        int left = GPU.get_group_id(0) * block;
        int patchTop = GPU.get_local_id(1) * PATCH;
        int patchLeft = GPU.get_local_id(0) * PATCH;
        float[][] sums = new float[PATCH][PATCH];
        for (int start = 0; start < k; start += DEPTH) {
            stage(slabA, block, DEPTH, a, m, k, top, start);
            stage(slabB, DEPTH, block, b, k, n, start, left);
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
            for (int d = 0; d < DEPTH; d++) {
                for (int i = 0; i < PATCH; i++) {
                    float fromA = slabA[(patchTop + i) * DEPTH + d];
                    for (int j = 0; j < PATCH; j++) {
                        sums[i][j] = Math.fma(fromA, slabB[d * block + patchLeft + j], sums[i][j]);
                    }
                }
            }
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        }
        for (int i = 0; i < PATCH; i++) {
            for (int j = 0; j < PATCH; j++) {
                int row = top + patchTop + i;
                int column = left + patchLeft + j;
                if (row < m && column < n) {
                    c[row * n + column] = sums[i][j];
                }
            }
        }
    }
}
