// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg run %t --backend opencl --global 1 --arg 'in=[3, -4]' --arg out=zeros:8 | FileCheck %s
// CHECK: out = [6, 65535, 7, 3, -8, 17, 2147483647, 12]

import jtg.api.annotations.CCode;
import jtg.api.annotations.GPU;
import jtg.api.annotations.GPUIntrinsic;
import jtg.api.pointers.IntPtr;
import jtg.api.types.integers.Int2;
import jtg.api.types.integers.UInt;

final class RawCode {
    @CCode(code = "return values[0] * by;")
    static native int scaledFirst(int[] values, int by);

    @CCode(code = "return letter;")
    static native int codeOf(char letter);

    @CCode(code = "*total += amount;")
    static native void addTo(IntPtr total, int amount);

    @CCode(code = "if (v.x < 0) return v; else return v * (int2)(1, 2);")
    static native Int2 stretch(Int2 v);

    @CCode(code = "return work_group_reduce_add(x);", support = "OpenCL_2_0", callback = "portable")
    static native int modern(int x);

    static int portable(int x) {
        return x + 14;
    }

    @GPUIntrinsic(operator = ">>")
    static native UInt shift(UInt x, int by);

    @GPUIntrinsic(code = "{1} * {0}")
    static native int times(int x, int y);

    @GPUIntrinsic(name = "abs")
    static native int magnitude(int x);

    @GPU
    static void kernel(int[] in, int[] out) {
        out[0] = scaledFirst(in, 2);
        out[1] = codeOf((char) (in[0] + in[1]));
        IntPtr total = new IntPtr(4);
        addTo(total, in[0]);
        out[2] = total.value;
        Int2 stretched = stretch(new Int2(in[0], in[1]));
        out[3] = stretched.x;
        out[4] = stretched.y;
        out[5] = modern(in[0]);
        out[6] = shift(new UInt(-1), 1).value;
        out[7] = times(in[0], magnitude(in[1]));
    }
}
