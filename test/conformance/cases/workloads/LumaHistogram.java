// Brightness histogram of packed RGB pixels: counted per work-group, then merged atomically.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class LumaHistogram {
    private static int luma(int rgb) {
        return (77 * (rgb >> 16 & 0xFF) + 150 * (rgb >> 8 & 0xFF) + 29 * (rgb & 0xFF)) >> 8;
    }

    @Launch(global = 256, local = 64, args = """
            pixelCount = 1000; pixels = random 1000 0 16777216; histogram = zeros 256;
            groupCounts = zeros 256""")
    @jtg.api.annotations.GPU
    public static void kernel(int pixelCount, @GPUGlobal int[] pixels, @GPUGlobal int[] histogram,
                              @GPULocal int[] groupCounts) {
        int lane = GPU.get_local_id(0);
        int lanes = GPU.get_local_size(0);
        for (int bin = lane; bin < groupCounts.length; bin += lanes) {
            groupCounts[bin] = 0;
        }
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        for (int i = GPU.get_global_id(0); i < pixelCount; i += GPU.get_global_size(0)) {
            GPU.atomic_add(groupCounts, luma(pixels[i]), 1);
        }
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        for (int bin = lane; bin < histogram.length; bin += lanes) {
            if (groupCounts[bin] != 0) {
                GPU.atomic_add(histogram, bin, groupCounts[bin]);
            }
        }
    }
}
