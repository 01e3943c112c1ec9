// 16-bit floats, and their products on tensor cores. The factors have so few digits that any order gives exact sums.
import jtg.api.GPU;
import jtg.api.annotations.GPUBfloat16;
import jtg.api.annotations.GPUFloat16;
import jtg.api.annotations.GPUOptimize;
import oracle.Launch;

public final class Halves {
    private Halves() {}

    /** Every number of both formats, and the floats on either side of its tie with the next. */
    @Launch(global = 256, args = "sums = zeros 1024")
    @jtg.api.annotations.GPU
    public static void conversions(int[] sums) {
        int high = GPU.get_global_id(0);
        for (int low = 0; low < 256; low++) {
            short bits = (short) (high << 8 | low);
            float half = GPU.float16ToFloat(bits);
            sums[4 * high] = 31 * sums[4 * high] + Float.floatToIntBits(half);
            sums[4 * high + 1] = 31 * sums[4 * high + 1] + Float.floatToIntBits(GPU.bfloat16ToFloat(bits));
            int tie = GPU.as_int(half + (GPU.float16ToFloat((short) (bits + 1)) - half) / 2);
            tie = (bits & 0x7fff) >= 0x7bff ? bits >> 15 << 31 | 0x477ff000 + (low << 19) : tie;
            for (int off = -1; off <= 1; off++) {
                sums[4 * high + 2] = 31 * sums[4 * high + 2] + GPU.floatToFloat16(GPU.as_float(tie + off));
                sums[4 * high + 3] =
                        31 * sums[4 * high + 3] + GPU.floatToBfloat16(GPU.as_float((bits << 16) + 0x8000 + off));
            }
        }
    }

    @Launch(global = {264, 136}, entry = {"tensor_large", "tensor", "tensor_small", "tensor_any"}, args = """
            n = 264; k = 200; pitch = 200; a = random 27200 16256 16384 repeating;
            b = random 52800 -16512 -16384 repeating; c = iota 35904""")
    @Launch(global = {6, 5}, entry = {"tensor_large", "tensor", "tensor_small", "tensor_any"}, args = """
            n = 6; k = 9; pitch = 16; a = random 80 16256 16384; b = random 96 -16512 -16384; c = iota 30""")
    @Launch(global = {67, 3}, entry = {"tensor_any", "split"}, args = """
            n = 67; k = 77; pitch = 77; a = random 231 16256 16384 at 1; b = random 5159 -16512 -16384;
            c = iota 201""")
    @Launch(global = {130, 1}, entry = "split_wide", args = """
            n = 130; k = 256; pitch = 256; a = random 256 16256 16384; b = random 33280 -16512 -16384 repeating;
            c = iota 130""")
    // What lies past a row's last term must not get in, even as a product with zero.
    @Launch(global = {2, 2}, entry = {"tensor_large", "tensor", "tensor_small", "tensor_any"}, args = """
            n = 2; k = 3; pitch = 8; a = random 16 16256 16384 but 3:32704 15:32640;
            b = random 16 16256 16384 but 4:-128; c = iota 4""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void linear(int n, int k, int pitch, @GPUBfloat16 short[] a, @GPUBfloat16 short[] b, float[] c) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        float sum = 0;
        for (int i = 0; i < k; i++) {
            sum += GPU.bfloat16ToFloat(a[row * pitch + i]) * GPU.bfloat16ToFloat(b[column * pitch + i]);
        }
        c[row * n + column] += sum;
    }

    @Launch(global = {272, 40}, entry = {"tensor", "tensor_small", "tensor_any"}, args = """
            n = 272; k = 392; a = random 15680 1 128 repeating; b = random 106624 -32767 -32700 repeating;
            bias = random 272 1 128; c = zeros 10880""")
    @Launch(global = {70, 130}, entry = "tensor", args = """
            n = 72; k = 64; a = random 8320 1 128; b = random 4608 -32767 -32700; bias = random 70 1 128;
            c = zeros 9360""")
    @Launch(global = {33, 9}, entry = "tensor_any", args = """
            n = 35; k = 5; a = random 45 1 128; b = random 175 -32767 -32700; bias = random 33 1 128;
            c = zeros 315""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void withEpilogue(int n, int k, @GPUFloat16 short[] a, short[] b, short[] bias, short[] c) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        float sum = 0;
        for (int i = 0; i < k; i++) {
            sum += GPU.float16ToFloat(a[row * k + i]) * GPU.vload_half(i * n + column, b);
        }
        GPU.vstore_half(Math.max(sum * 0x1p20f + GPU.vload_half(column, bias), -0x1p-8f), row * n + column, c);
    }

    @Launch(global = {136, 131, 2}, entry = {"tensor_large", "tensor", "tensor_small", "tensor_any"}, args = """
            pitch = 136; k = 70; a = random 19040 16256 16384 repeating; b = random 19040 -16512 -16384 repeating;
            c = zeros 36992""")
    @Launch(global = {9, 7, 2}, entry = "tensor_any", args = """
            pitch = 9; k = 130; a = random 2340 16256 16384; b = random 2340 -16512 -16384; c = zeros 162""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void batchedColumns(int pitch, int k, short[] a, short[] b, float[] c) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        int batch = GPU.get_global_id(2);
        float sum = 3;
        for (int i = 1; i < k; i++) {
            int first = (batch * k + i) * pitch;
            sum += GPU.bfloat16ToFloat(a[first + row]) * Float.intBitsToFloat(b[first + column] << 16);
        }
        c[(batch * pitch + row) * pitch + column] = sum;
    }

    @Launch(global = {70, 20}, entry = {"tensor", "split_wide"}, args = """
            n = 70; k = 144; weights = random 10080 -128 128 repeating; in = random 2880 16256 16384;
            out = zeros 1400""")
    @Launch(global = {9, 7}, entry = "tensor_any", args = """
            n = 9; k = 13; weights = random 117 -128 128; in = random 91 16256 16384; out = zeros 63""")
    @GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void byteWeights(int n, int k, byte[] weights, short[] in, float[] out) {
        int column = GPU.get_global_id(0);
        int row = GPU.get_global_id(1);
        float sum = 0;
        for (int i = 0; i < k; i++) {
            sum += weights[column * k + i] * GPU.bfloat16ToFloat(in[row * k + i]);
        }
        out[row * n + column] = sum;
    }
}
