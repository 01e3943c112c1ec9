// Every query keeps its value, however the grid is run.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPUWorkGroupSize;
import oracle.Launch;

public final class Queries {
    static int place() {
        int row = GPU.get_global_id(2) * GPU.get_global_size(1) + GPU.get_global_id(1);
        return row * GPU.get_global_size(0) + GPU.get_global_id(0);
    }

    @Launch(global = 1, args = "out = zeros 16")
    @Launch(global = 257, args = "out = zeros 4112")
    @Launch(global = {13, 7}, args = "out = zeros 1456")
    @Launch(global = {1, 67}, args = "out = zeros 1072")
    @Launch(global = {5, 3, 7}, args = "out = zeros 1680")
    @Launch(global = {6, 4, 2}, local = {3, 2, 2}, args = "out = zeros 768")
    @jtg.api.annotations.GPU
    public static void global(@GPUGlobal int[] out) {
        int at = 16 * place();
        out[at++] += GPU.get_work_dim();
        for (int d = -1; d < 4; d++) {
            out[at++] += GPU.get_global_id(d);
            out[at++] += GPU.get_global_size(d);
            out[at++] += GPU.get_global_offset(d);
        }
    }

    @Launch(global = 21, local = 7, args = "out = zeros 420")
    @Launch(global = {6, 10}, local = {3, 5}, args = "out = zeros 1200")
    @Launch(global = {4, 6, 6}, local = {2, 1, 3}, args = "out = zeros 2880")
    @jtg.api.annotations.GPU
    public static void groups(@GPUGlobal int[] out) {
        int at = 20 * place();
        for (int d = -1; d < 4; d++) {
            out[at++] += GPU.get_local_id(d);
            out[at++] += GPU.get_local_size(d);
            out[at++] += GPU.get_group_id(d);
            out[at++] += GPU.get_num_groups(d);
        }
    }

    // With no local size given, any divisor may be chosen, but the queries must agree on it.
    @Launch(global = 1031, args = "out = zeros 1031")
    @Launch(global = {34, 15}, args = "out = zeros 510")
    @jtg.api.annotations.GPU
    public static void chosenGroups(@GPUGlobal int[] out) {
        int sum = 0;
        for (int d = 0; d < 3; d++) {
            sum = 50 * sum + GPU.get_group_id(d) * GPU.get_local_size(d) + GPU.get_local_id(d)
                    + GPU.get_num_groups(d) * GPU.get_local_size(d);
        }
        out[place()] += sum;
    }

    @Launch(global = {8, 6}, local = {4, 2}, args = "out = zeros 48")
    @GPUWorkGroupSize(x = 4, y = 2)
    @jtg.api.annotations.GPU
    public static void fixedGroups(@GPUGlobal int[] out) {
        out[place()] = 100 * GPU.get_local_size(0) + 10 * GPU.get_local_id(1) + GPU.get_group_id(0);
    }

    // Work-items that a kernel does not tell apart must all run, once each.
    @Launch(global = 1009, args = "count = [0]")
    @Launch(global = {11, 7, 3}, args = "count = [0]")
    @jtg.api.annotations.GPU
    public static void countItems(@GPUGlobal int[] count) {
        GPU.atomic_inc(count, 0);
    }
}
