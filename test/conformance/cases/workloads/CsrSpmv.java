// y = A * x for a matrix in compressed sparse rows, with empty rows and one very long row.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class CsrSpmv {
    @Launch(global = 32, args = """
            rows = 30;
            rowStart = [0, 0, 8, 8, 29, 32, 32, 34, 35, 43, 64, 67, 217, 218, 221, 221, 224, 237,
                242, 244, 257, 259, 260, 262, 283, 285, 287, 287, 287, 290, 294];
            columns = random 294 0 200; values = random 294 -2 2; x = random 200 -1 1;
            y = random 30 5 6""")
    @jtg.api.annotations.GPU
    public static void kernel(int rows, @GPUGlobal int[] rowStart, @GPUGlobal int[] columns,
                              @GPUGlobal double[] values, @GPUGlobal double[] x, @GPUGlobal double[] y) {
        int row = GPU.get_global_id(0);
        if (row >= rows) {
            return;
        }
        y[row] = 0;
        for (int entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
            y[row] += values[entry] * x[columns[entry]];
        }
    }
}
