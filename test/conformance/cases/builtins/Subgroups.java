// Ranks, votes and scans in groups of two shapes. Generated kernels cover the other types.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Subgroups {
    @Launch(global = 66, local = 33, args = "chosen = 32; out = zeros 858")
    @Launch(global = {14, 4, 5}, local = {7, 4, 5}, args = "chosen = 100; out = zeros 3640")
    @jtg.api.annotations.GPU
    public static void ranksAndVotes(int chosen, @GPUGlobal int[] out) {
        int rank = GPU.get_local_linear_id();
        int i = GPU.get_group_id(0) * GPU.get_local_linear_size() + rank;
        boolean picked = i == chosen;
        int[] results = {
            GPU.get_max_sub_group_size(),
            GPU.get_sub_group_size(),
            GPU.get_num_sub_groups(),
            GPU.get_sub_group_id(),
            GPU.get_sub_group_local_id(),
            GPU.get_local_id(0) + 10 * GPU.get_local_id(1),
            GPU.sub_group_ballot(i % 3 != 0),
            GPU.sub_group_any(picked) ? 1 : 0,
            GPU.sub_group_all(!picked) ? 1 : 0,
            GPU.work_group_any(picked) ? 1 : 0,
            GPU.work_group_all(!picked) ? 1 : 0,
            GPU.work_group_scan_exclusive_add(i),
            GPU.work_group_shuffle(i, chosen - rank),
        };
        System.arraycopy(results, 0, out, results.length * i, results.length);
    }
}
