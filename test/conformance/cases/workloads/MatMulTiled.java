// C = A * B with square tiles staged in local memory; the tile edge is the work-group edge.
// No dimension is a multiple of the tile.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class MatMulTiled {
    private static float elementOrZero(float[] matrix, int rows, int columns, int row, int column) {
        return row < rows && column < columns ? matrix[row * columns + column] : 0;
    }

    @Launch(global = {32, 24}, local = {8, 8}, args = """
            m = 22; n = 27; k = 35; a = random 770 -1 1; b = random 945 -1 1; c = zeros 594;
            tileA = zeros 64; tileB = zeros 64""")
    @jtg.api.annotations.GPU
    public static void kernel(int m, int n, int k, @GPUGlobal float[] a, @GPUGlobal float[] b,
                              @GPUGlobal float[] c, @GPULocal float[] tileA, @GPULocal float[] tileB) {
        int tile = GPU.get_local_size(0);
        int tx = GPU.get_local_id(0);
        int ty = GPU.get_local_id(1);
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        float sum = 0;
        for (int start = 0; start < k; start += tile) {
            tileA[ty * tile + tx] = elementOrZero(a, m, k, row, start + tx);
            tileB[ty * tile + tx] = elementOrZero(b, k, n, start + ty, column);
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
            for (int i = 0; i < tile; i++) {
                sum += tileA[ty * tile + i] * tileB[i * tile + tx];
            }
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        }
        if (row < m && column < n) {
            c[row * n + column] = sum;
        }
    }
}
