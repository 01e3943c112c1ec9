// Grids with more groups along an axis than a back end takes in one dispatch.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ManyGroups {
    @Launch(global = 70001, local = 1, args = "out = zeros 70001")
    @Launch(global = {1, 70001}, local = {1, 1}, args = "out = zeros 70001")
    @Launch(global = {1, 1, 70001}, local = {1, 1, 1}, args = "out = zeros 70001")
    @Launch(global = {1, 70001}, local = {1, 1}, faults = true, args = "out = zeros 70000")
    @jtg.api.annotations.GPU
    public static void observed(@GPUGlobal byte[] out) {
        int group = GPU.get_group_id(0) + GPU.get_group_id(1) + GPU.get_group_id(2);
        int id = GPU.get_global_id(0) + GPU.get_global_id(1) + GPU.get_global_id(2);
        int groups = GPU.get_num_groups(0) * GPU.get_num_groups(1) * GPU.get_num_groups(2);
        out[id] += (byte) (1 + group % 251 + groups % 241);
    }

    @Launch(global = {1, 300007}, args = "out = zeros 300007")
    @Launch(global = {1, 1, 300007}, args = "out = zeros 300007")
    @jtg.api.annotations.GPU
    public static void unobserved(@GPUGlobal byte[] out) {
        int id = GPU.get_global_id(1) + GPU.get_global_id(2);
        out[id] += (byte) (1 + id % 251 + GPU.get_global_size(1) * GPU.get_global_size(2) % 241);
    }
}
