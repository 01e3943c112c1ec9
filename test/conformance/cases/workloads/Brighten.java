// Scales unsigned 8-bit pixels by a fixed-point gain and saturates them.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class Brighten {
    @Launch(global = 1003, args = """
            gain = 384; pixels = random 1003 -128 128; brighter = zeros 1003""")
    @jtg.api.annotations.GPU
    public static void kernel(int gain, @GPUGlobal byte[] pixels, @GPUGlobal byte[] brighter) {
        int i = GPU.get_global_id(0);
        brighter[i] = (byte) Math.min(255, (pixels[i] & 0xFF) * gain >> 8);
    }
}
