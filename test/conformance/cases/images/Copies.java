import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.images.*;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;
import jtg.api.types.integers.Int4;
import oracle.Launch;

/** Each kind of image, read and written texel by texel. The kernels mirror what they copy. */
public class Copies {
    @Launch(global = {37, 5}, args = "from = rgba-float 37x5 random -9 9; to = rgba-float 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rgba-unorm8 37x5 random -128 128; to = rgba-unorm8 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rgba-int 37x5 random -2147483648 2147483647; to = rgba-int 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rgba-uint 37x5 random -2147483648 2147483647; to = rgba-uint 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rg-float 37x5 random -9 9; to = rg-float 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rg-unorm8 37x5 random -128 128; to = rg-unorm8 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rg-int 37x5 random -2147483648 2147483647; to = rg-int 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rg-uint 37x5 random -2147483648 2147483647; to = rg-uint 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = r-float 37x5 random -9 9; to = r-float 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = r-unorm8 37x5 random -128 128; to = r-unorm8 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = r-int 37x5 random -2147483648 2147483647; to = r-int 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = r-uint 37x5 random -2147483648 2147483647; to = r-uint 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = depth-float 37x5 random -9 9; to = depth-float 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = r-unorm8 37x5 random -128 128; to = rgba-float 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rg-int 37x5 random -2147483648 2147483647; to = rgba-int 37x5 zeros")
    @Launch(global = {37, 5}, args = "from = rgba-uint 37x5 random -2147483648 2147483647; to = r-uint 37x5 zeros")
    @Launch(global = {3, 2}, args = "from = rg-float 5x4 iota; to = rgba-float 5x4 random -9 9")
    @Launch(global = {1, 1}, args = "from = rgba-float 1x1 random -9 9; to = rgba-float 1x1 zeros")
    @Launch(global = {8, 8}, args = "from = rgba-unorm8 8x8 iota; to = rgba-float 8x8 zeros")
    @Launch(global = {64, 9}, args = "from = rgba-float 64x9 random -0.1 1.1; to = rgba-unorm8 64x9 zeros")
    @Launch(global = {3, 1}, args = "from = r-float 3x1 [NaN, Infinity, -Infinity]; to = r-unorm8 3x1 iota")
    @Launch(global = {4, 1}, args = "from = r-float 4x1 [NaN, -Infinity, -0.0, 1e-42]; to = r-float 4x1 iota")
    @Launch(global = {5, 4}, faults = true, args = "from = rgba-float 4x4 iota; to = rgba-float 5x4 zeros")
    @Launch(global = {5, 4}, faults = true, args = "from = rgba-int 5x4 iota; to = rgba-int 4x4 zeros")
    @Launch(global = {5, 4}, faults = true, args = "from = rgba-float 5x4 iota; to = rgba-unorm8 5x3 zeros")
    @Launch(global = {5, 4}, faults = true, args = "from = rgba-float 5x4 iota; to = rgba-uint 5x4 zeros")
    @jtg.api.annotations.GPU
    public static void plane(Image2DReadOnly from, Image2DWriteOnly to) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        Int2 at = new Int2(x, y);
        Int2 mirrored = new Int2(GPU.get_image_width(to) - 1 - x, y);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, at));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, at));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, at));
        }
    }

    @Launch(global = {5, 4, 3}, args = "from = rgba-float 5x4x3 random -9 9; to = rgba-float 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-unorm8 5x4x3 random -128 128; to = rgba-unorm8 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-int 5x4x3 random -2147483648 2147483647; "
            + "to = rgba-int 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-uint 5x4x3 random -2147483648 2147483647; "
            + "to = rgba-uint 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rg-float 5x4x3 random -9 9; to = rg-float 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rg-unorm8 5x4x3 random -128 128; to = rg-unorm8 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rg-int 5x4x3 random -2147483648 2147483647; to = rg-int 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rg-uint 5x4x3 random -2147483648 2147483647; to = rg-uint 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = r-float 5x4x3 random -9 9; to = r-float 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = r-unorm8 5x4x3 random -128 128; to = r-unorm8 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = r-int 5x4x3 random -2147483648 2147483647; to = r-int 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = r-uint 5x4x3 random -2147483648 2147483647; to = r-uint 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = depth-float 5x4x3 random -9 9; to = depth-float 5x4x3 zeros")
    @Launch(global = {5, 4, 1}, args = "from = rgba-float 5x4x1 random -9 9; to = rgba-float 5x4x1 zeros")
    @Launch(global = {5, 4, 4}, faults = true, args = "from = rgba-float 5x4x3 random -9 9; "
            + "to = rgba-float 5x4x3 zeros")
    @jtg.api.annotations.GPU
    public static void volume(Image3DReadOnly from, Image3DWriteOnly to) {
        int x = GPU.get_global_id(0);
        Int4 at = new Int4(x, GPU.get_global_id(1), GPU.get_global_id(2), 99);
        Int4 mirrored = new Int4(GPU.get_image_width(to) - 1 - x, at.y, at.z, -1);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, at));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, at));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, at));
        }
    }

    @Launch(global = {5, 4, 3}, args = "from = rgba-float 5x4x3 random -9 9; to = rgba-float 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-unorm8 5x4x3 random -128 128; to = rgba-unorm8 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-int 5x4x3 random -2147483648 2147483647; "
            + "to = rgba-int 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = rgba-uint 5x4x3 random -2147483648 2147483647; "
            + "to = rgba-uint 5x4x3 zeros")
    @Launch(global = {5, 4, 3}, args = "from = depth-float 5x4x3 random -9 9; to = depth-float 5x4x3 zeros")
    @Launch(global = {5, 4, 4}, faults = true, args = "from = rgba-float 5x4x3 random -9 9; "
            + "to = rgba-float 5x4x3 zeros")
    @jtg.api.annotations.GPU
    public static void layers(Image2DArrayReadOnly from, Image2DArrayWriteOnly to) {
        int x = GPU.get_global_id(0);
        Int4 at = new Int4(x, GPU.get_global_id(1), GPU.get_global_id(2), 99);
        Int4 mirrored = new Int4(GPU.get_image_width(to) - 1 - x, at.y, at.z, -1);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, at));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, at));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, at));
        }
    }

    @Launch(global = 37, args = "from = rgba-float 37 random -9 9; to = rgba-float 37 zeros")
    @Launch(global = 37, args = "from = rgba-unorm8 37 random -128 128; to = rgba-unorm8 37 zeros")
    @Launch(global = 37, args = "from = rgba-int 37 random -2147483648 2147483647; to = rgba-int 37 zeros")
    @Launch(global = 37, args = "from = rgba-uint 37 random -2147483648 2147483647; to = rgba-uint 37 zeros")
    @Launch(global = 4096, args = "from = r-float 4096 random -9 9; to = r-float 4096 zeros")
    @Launch(global = 38, faults = true, args = "from = r-float 37 random -9 9; to = r-float 37 zeros")
    @jtg.api.annotations.GPU
    public static void line(Image1DReadOnly from, Image1DWriteOnly to) {
        int x = GPU.get_global_id(0);
        int mirrored = GPU.get_image_width(to) - 1 - x;
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, x));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, x));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, x));
        }
    }

    @Launch(global = 37, args = "from = rgba-float 37 random -9 9; to = rgba-float 37 zeros")
    @Launch(global = 37, args = "from = rgba-unorm8 37 random -128 128; to = rgba-unorm8 37 zeros")
    @Launch(global = 37, args = "from = rgba-int 37 random -2147483648 2147483647; to = rgba-int 37 zeros")
    @Launch(global = 37, args = "from = rgba-uint 37 random -2147483648 2147483647; to = rgba-uint 37 zeros")
    @Launch(global = 70001, args = "from = rg-unorm8 70001 random -128 128; to = rg-unorm8 70001 zeros")
    @Launch(global = 4098, faults = true, args = "from = r-float 4097 random -9 9; to = r-float 4097 zeros")
    @jtg.api.annotations.GPU
    public static void buffer(Image1DBufferReadOnly from, Image1DBufferWriteOnly to) {
        int x = GPU.get_global_id(0);
        int mirrored = GPU.get_image_width(to) - 1 - x;
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, x));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, x));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, x));
        }
    }

    @Launch(global = {37, 3}, args = "from = rgba-float 37x3 random -9 9; to = rgba-float 37x3 zeros")
    @Launch(global = {37, 3}, args = "from = rgba-unorm8 37x3 random -128 128; to = rgba-unorm8 37x3 zeros")
    @Launch(global = {37, 3}, args = "from = rgba-int 37x3 random -2147483648 2147483647; to = rgba-int 37x3 zeros")
    @Launch(global = {37, 3}, args = "from = rgba-uint 37x3 random -2147483648 2147483647; to = rgba-uint 37x3 zeros")
    @Launch(global = {37, 4}, faults = true, args = "from = r-float 37x3 random -9 9; to = r-float 37x3 zeros")
    @jtg.api.annotations.GPU
    public static void lines(Image1DArrayReadOnly from, Image1DArrayWriteOnly to) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        Int2 at = new Int2(x, y);
        Int2 mirrored = new Int2(GPU.get_image_width(to) - 1 - x, y);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, GPU.read_imagei(from, at));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, GPU.read_imageui(from, at));
            default -> GPU.write_imagef(to, mirrored, GPU.read_imagef(from, at));
        }
    }

    @Launch(global = {5, 3, 4}, args = "from = rgba-float 5x3x4 random -9 9; to = rgba-float 5x3x4 zeros")
    @Launch(global = {5, 3, 4}, args = "from = rgba-unorm8 5x3x4 random -128 128; to = rgba-unorm8 5x3x4 zeros")
    @Launch(global = {5, 3, 4}, args = "from = rgba-int 5x3x4 random -2147483648 2147483647; "
            + "to = rgba-int 5x3x4 zeros")
    @Launch(global = {5, 3, 4}, args = "from = rgba-uint 5x3x4 random -2147483648 2147483647; "
            + "to = rgba-uint 5x3x4 zeros")
    @Launch(global = {5, 3, 4}, faults = true, args = "from = r-float 5x3x2 random -9 9; to = r-float 5x3x2 zeros")
    @jtg.api.annotations.GPU
    public static void samples(Image2DMsaaReadOnly from, Image2DMsaaWriteOnly to) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        Int2 at = new Int2(x, y);
        Int2 mirrored = new Int2(GPU.get_image_width(to) - 1 - x, y);
        int sample = GPU.get_global_id(2);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, 3 - sample, GPU.read_imagei(from, at, sample));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, 3 - sample, GPU.read_imageui(from, at, sample));
            default -> GPU.write_imagef(to, mirrored, 3 - sample, GPU.read_imagef(from, at, sample));
        }
    }

    @Launch(global = {13, 6, 4}, args = "from = rgba-float 13x6x4 random -9 9; to = rgba-float 13x6x4 zeros; "
            + "spill = 0")
    @Launch(global = {13, 6, 4}, args = "from = rgba-unorm8 13x6x4 random -128 128; to = rgba-unorm8 13x6x4 zeros; "
            + "spill = 0")
    @Launch(global = {13, 6, 4}, args = "from = rgba-int 13x6x4 random -2147483648 2147483647; "
            + "to = rgba-int 13x6x4 zeros; spill = 0")
    @Launch(global = {13, 6, 4}, args = "from = rgba-uint 13x6x4 random -2147483648 2147483647; "
            + "to = rgba-uint 13x6x4 zeros; spill = 0")
    @Launch(global = {3, 37, 6}, args = "from = rg-float 3x37x6 random -9 9; to = rg-float 3x37x6 zeros; spill = 0")
    @Launch(global = {37, 1, 6}, args = "from = r-float 37x1x6 random -9 9; to = r-float 37x1x6 zeros; spill = 0")
    @Launch(global = {13, 6, 3}, faults = true, args = "from = r-float 13x6x2 random -9 9; "
            + "to = r-float 13x6x2 zeros; spill = 0")
    @Launch(global = {13, 6, 2}, faults = true, args = "from = r-float 13x6x2 random -9 9; "
            + "to = r-float 13x6x2 zeros; spill = 1")
    @jtg.api.annotations.GPU
    public static void levels(Image2DMipmappedReadOnly from, Image2DMipmappedWriteOnly to, int spill) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int level = GPU.get_global_id(2);
        int width = Math.max(from.width() >> level, 1);
        if (x >= width + spill || y >= Math.max(from.height() >> level, 1)) {
            return;
        }
        Int2 at = new Int2(x, y);
        Int2 mirrored = new Int2(width - 1 - x, y);
        switch (GPU.get_image_channel_data_type(from)) {
            case GPU.CL_SIGNED_INT32 -> GPU.write_imagei(to, mirrored, level, GPU.read_imagei(from, at, level));
            case GPU.CL_UNSIGNED_INT32 -> GPU.write_imageui(to, mirrored, level, GPU.read_imageui(from, at, level));
            default -> GPU.write_imagef(to, mirrored, level, GPU.read_imagef(from, at, level));
        }
    }

    @Launch(global = 1, args = "a = r-float 2 zeros; b = rg-int 3x4 zeros; c = rgba-uint 5 zeros; "
            + "d = depth-float 6x7 zeros; e = rgba-unorm8 8x9x10 zeros; f = r-unorm8 11x12x3 zeros; "
            + "g = r-int 13x14x2 zeros; h = rg-uint 15x16x17 zeros; out = zeros 28")
    @jtg.api.annotations.GPU
    public static void queries(Image1DReadOnly a, Image1DArrayWriteOnly b, Image1DBufferReadOnly c,
            Image2DWriteOnly d, Image2DArrayReadOnly e, Image2DMipmappedWriteOnly f, Image2DMsaaReadOnly g,
            Image3DWriteOnly h, @GPUGlobal int[] out) {
        int[] all = {
            GPU.get_image_width(a), GPU.get_image_channel_order(a), GPU.get_image_channel_data_type(a),
            b.width(), GPU.get_image_array_size(b), GPU.get_image_channel_order(b), GPU.get_image_channel_data_type(b),
            c.width(), GPU.get_image_channel_order(c), GPU.get_image_channel_data_type(c),
            d.width(), GPU.get_image_height(d), GPU.get_image_channel_order(d), GPU.get_image_num_mip_levels(d),
            e.width(), e.height(), e.layers(), GPU.get_image_channel_data_type(e), GPU.get_image_num_samples(e),
            f.width(), f.height(), GPU.get_image_num_mip_levels(f),
            g.width(), g.height(), GPU.get_image_num_samples(g),
            h.width(), h.height(), GPU.get_image_depth(h)};
        System.arraycopy(all, 0, out, 0, all.length);
    }

    record Source(Image2DReadOnly image, float gain) {}

    @Launch(global = {4, 2}, args = "a = rgba-float 4x2 random -9 9; b = r-unorm8 5x3 random -128 128; "
            + "even = rgba-float 4x2 zeros; odd = rg-float 4x2 iota")
    @jtg.api.annotations.GPU
    public static void chosen(Image2DReadOnly a, Image2DReadOnly b, Image2DWriteOnly even, Image2DWriteOnly odd) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        Source source = new Source(a, 1);
        Float4 sum = new Float4();
        for (int iteration = 0; iteration <= at.x; iteration++) {
            sum = sum.add(GPU.read_imagef(source.image(), at).mul(new Float4(source.gain())));
            source = new Source(iteration % 2 == at.y ? b : a, iteration);
        }
        GPU.write_imagef(at.x % 2 == 0 ? even : odd, at, sum);
    }

    @Launch(global = 8, local = 4, args = "from = r-int 8 iota; to = r-int 8 zeros; shared = zeros 4")
    @Launch(global = 8, local = 4, faults = true, args = "from = r-int 7 iota; to = r-int 8 zeros; shared = zeros 4")
    @jtg.api.annotations.GPU
    public static void acrossABarrier(Image1DReadOnly from, Image1DWriteOnly to, @GPULocal int[] shared) {
        int x = GPU.get_global_id(0);
        shared[x % 4] = GPU.read_imagei(from, x).x;
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        GPU.write_imagei(to, x, new Int4(shared[3 - x % 4] + GPU.read_imagei(from, 0).w));
    }
}
