// Counts byte values with one global atomic per element.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ByteHistogram {
    @Launch(global = 1000, args = "data = random 1000 -128 128; counts = iota 256")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal byte[] data, @GPUGlobal int[] counts) {
        GPU.atomic_add(counts, data[GPU.get_global_id(0)] & 0xFF, 1);
    }
}
