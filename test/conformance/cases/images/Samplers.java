import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.images.*;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;
import jtg.api.types.integers.Int4;
import jtg.api.types.integers.UInt4;
import oracle.Launch;

/** Each filter and addressing mode, on each kind of image that takes a sampler. Even blends are exact. */
public class Samplers {
    static final Sampler TILES = new Sampler(Sampler.Filter.LINEAR, Sampler.Addressing.REPEAT, true);

    /** Each mode in turn, so that a launch need not name them all. */
    static Sampler samplerOf(int i) {
        return new Sampler(i % 2 == 0 ? Sampler.Filter.NEAREST : Sampler.Filter.LINEAR,
                Sampler.Addressing.values()[i / 2 % 5], i / 10 % 2 == 0);
    }

    /** One coordinate in four lies on a texel's edge or centre. */
    static float scaled(Sampler sampler, float coordinate, int i) {
        float texels = i / 20 % 4 == 0 ? GPU.rint(coordinate * 8) / 2 : coordinate * 4;
        return sampler.isNormalized() ? texels / 4 : texels;
    }

    static Float4 placeOf(Sampler sampler, Float4 at, int i) {
        return new Float4(scaled(sampler, at.x, i), scaled(sampler, at.y, i), scaled(sampler, at.z, i), at.w * 2);
    }

    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = nearest,none; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = linear,none; at = random 200 -12 12; "
            + "out = zeros 400")
    @Launch(global = 200, args = "from = rg-unorm8 5x4 random -128 128; sampler = linear,none,normalized; "
            + "at = random 200 -3 3; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = nearest,clamp-to-edge; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = linear,clamp-to-edge; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rg-unorm8 5x4 random -128 128; sampler = linear,clamp-to-edge,normalized; "
            + "at = random 200 -3 3; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = nearest,clamp; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = linear,clamp; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rg-unorm8 5x4 random -128 128; sampler = linear,clamp,normalized; "
            + "at = random 200 -3 3; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = nearest,repeat; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = linear,repeat; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rg-unorm8 5x4 random -128 128; sampler = linear,repeat,normalized; "
            + "at = random 200 -3 3; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = nearest,mirrored-repeat; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rgba-float 5x4 random -9 9; sampler = linear,mirrored-repeat; "
            + "at = random 200 -12 12; out = zeros 400")
    @Launch(global = 200, args = "from = rg-unorm8 5x4 random -128 128; "
            + "sampler = linear,mirrored-repeat,normalized; at = random 200 -3 3; out = zeros 400")
    @Launch(global = 8, args = "from = rgba-float 5x4 iota; sampler = nearest,repeat; "
            + "at = [NaN, 1, 1, NaN, Infinity, 1, 1, -Infinity, 3e9, -3e9, -0.0, 0, 5, 4, -1e-9, 2147483520]; "
            + "out = zeros 16")
    @Launch(global = 8, args = "from = rgba-float 5x4 iota; sampler = nearest,clamp; "
            + "at = [NaN, 1, 1, NaN, Infinity, 1, 1, -Infinity, 3e9, -3e9, -0.0, 0, 5, 4, -1e-9, 2147483520]; "
            + "out = zeros 16")
    @Launch(global = 8, args = "from = rgba-float 5x4 iota; sampler = linear,mirrored-repeat; "
            + "at = [NaN, 1, 1, NaN, Infinity, 1, 1, -Infinity, 3e9, -3e9, -0.0, 0, 5, 4, -1e-9, 2147483520]; "
            + "out = zeros 16")
    @jtg.api.annotations.GPU
    public static void given(Image2DReadOnly from, Sampler sampler, @GPUGlobal Float2[] at, @GPUGlobal Float4[] out) {
        int i = GPU.get_global_id(0);
        out[2 * i] = GPU.read_imagef(from, sampler, at[i]);
        out[2 * i + 1] = GPU.read_imagef(from, sampler, new Int2((int) at[i].x, (int) at[i].y));
    }

    @Launch(global = {16, 12}, args = "from = rgba-unorm8 5x4 random -128 128; to = rgba-unorm8 16x12 zeros")
    @jtg.api.annotations.GPU
    public static void constant(Image2DReadOnly from, Image2DWriteOnly to) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        GPU.write_imagef(to, at, GPU.read_imagef(from, TILES, new Float2(at.x * 0.13f, at.y * 0.17f)));
    }

    @Launch(global = 400, args = "from = rgba-float 7 random -9 9; "
            + "signed = rgba-int 7 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 7 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 7 random -128 128; "
            + "signed = rg-int 7 random -2147483648 2147483647; unsigned = r-uint 7 random -2147483648 2147483647; "
            + "at = random 400 -2 3; floats = zeros 400; ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 7 random -9 9; signed = r-int 7 random -2147483648 2147483647; "
            + "unsigned = rg-uint 7 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void line(Image1DReadOnly from, Image1DReadOnly signed, Image1DReadOnly unsigned,
            @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats, @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, p.x);
        ints[i] = GPU.read_imagei(signed, sampler, p.x);
        uints[i] = GPU.read_imageui(unsigned, sampler, (int) p.x);
    }

    @Launch(global = 400, args = "from = rgba-float 7x3 random -9 9; "
            + "signed = rgba-int 7x3 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 7x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 7x3 random -128 128; "
            + "signed = rg-int 7x3 random -2147483648 2147483647; "
            + "unsigned = r-uint 7x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 7x3 random -9 9; signed = r-int 7x3 random -2147483648 2147483647; "
            + "unsigned = rg-uint 7x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void lines(Image1DArrayReadOnly from, Image1DArrayReadOnly signed, Image1DArrayReadOnly unsigned,
            @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats, @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, new Float2(p.x, p.w));
        ints[i] = GPU.read_imagei(signed, sampler, new Float2(p.x, p.w));
        uints[i] = GPU.read_imageui(unsigned, sampler, new Int2((int) p.x, (int) p.w));
    }

    @Launch(global = 400, args = "from = rgba-float 5x4 random -9 9; "
            + "signed = rgba-int 5x4 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 5x4 random -128 128; "
            + "signed = rg-int 5x4 random -2147483648 2147483647; "
            + "unsigned = r-uint 5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 5x4 random -9 9; signed = r-int 5x4 random -2147483648 2147483647; "
            + "unsigned = rg-uint 5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void plane(Image2DReadOnly from, Image2DReadOnly signed, Image2DReadOnly unsigned,
            @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats, @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, new Float2(p.x, p.y));
        ints[i] = GPU.read_imagei(signed, sampler, new Float2(p.x, p.y));
        uints[i] = GPU.read_imageui(unsigned, sampler, new Int2((int) p.x, (int) p.y));
    }

    @Launch(global = 400, args = "from = rgba-float 5x4x3 random -9 9; "
            + "signed = rgba-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 5x4x3 random -128 128; "
            + "signed = rg-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = r-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 5x4x3 random -9 9; "
            + "signed = r-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = rg-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void layers(Image2DArrayReadOnly from, Image2DArrayReadOnly signed, Image2DArrayReadOnly unsigned,
            @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats, @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, new Float4(p.x, p.y, p.w, 0));
        ints[i] = GPU.read_imagei(signed, sampler, new Float4(p.x, p.y, p.w, 0));
        uints[i] = GPU.read_imageui(unsigned, sampler, GPU.convert_int(p));
    }

    @Launch(global = 400, args = "from = rgba-float 5x4x3 random -9 9; "
            + "signed = rgba-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 5x4x3 random -128 128; "
            + "signed = rg-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = r-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 5x4x3 random -9 9; "
            + "signed = r-int 5x4x3 random -2147483648 2147483647; "
            + "unsigned = rg-uint 5x4x3 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void volume(Image3DReadOnly from, Image3DReadOnly signed, Image3DReadOnly unsigned,
            @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats, @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, p);
        ints[i] = GPU.read_imagei(signed, sampler, p);
        uints[i] = GPU.read_imageui(unsigned, sampler, GPU.convert_int(p));
    }

    @Launch(global = 400, args = "from = rgba-float 13x5x4 random -9 9; "
            + "signed = rgba-int 13x5x4 random -2147483648 2147483647; "
            + "unsigned = rgba-uint 13x5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = rgba-unorm8 13x5x4 random -128 128; "
            + "signed = rg-int 13x5x4 random -2147483648 2147483647; "
            + "unsigned = r-uint 13x5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @Launch(global = 400, args = "from = r-float 13x5x4 random -9 9; "
            + "signed = r-int 13x5x4 random -2147483648 2147483647; "
            + "unsigned = rg-uint 13x5x4 random -2147483648 2147483647; at = random 400 -2 3; floats = zeros 400; "
            + "ints = zeros 400; uints = zeros 400")
    @jtg.api.annotations.GPU
    public static void levels(Image2DMipmappedReadOnly from, Image2DMipmappedReadOnly signed,
            Image2DMipmappedReadOnly unsigned, @GPUGlobal Float4[] at, @GPUGlobal Float4[] floats,
            @GPUGlobal Int4[] ints, @GPUGlobal UInt4[] uints) {
        int i = GPU.get_global_id(0);
        Sampler sampler = samplerOf(i);
        Float4 p = placeOf(sampler, at[i], i);
        floats[i] = GPU.read_imagef(from, sampler, new Float2(p.x, p.y), p.w);
        ints[i] = GPU.read_imagei(signed, sampler, new Float2(p.x, p.y), p.w);
        uints[i] = GPU.read_imageui(unsigned, sampler, new Float2(p.x, p.y));
    }
}
