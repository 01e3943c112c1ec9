// REQUIRES: ptxas
// RUN: jtg compile %s --line-info --emit ptx -o %t.ptx && FileCheck %s < %t.ptx
// RUN: jtg compile %s --line-info --emit cubin --cuda-arch sm_90 -o %t.cubin
// RUN: llvm-readelf --sections %t.cubin | FileCheck %s --check-prefix=CUBIN
// RUN: jtg compile %s --emit ptx -o - | not grep -E '\.(loc|file)\s'
import jtg.api.GPU;

public final class LineInfo {
    static float thrice(float x) {
        // CHECK: .loc [[FILE:[0-9]+]] [[#@LINE+2]] 0
        // CHECK-NEXT: mul.rn.f32
        return 3 * x;
    }

    @jtg.api.annotations.GPU
    public static void kernel(float[] x) {
        int i = GPU.get_global_id(0);
        float y = thrice(x[i]);
        // CHECK: .loc [[FILE]] [[#@LINE+1]] 0
        x[i] = (float) Math.sin(y);
    }
}
// CHECK: .file [[FILE]] "LineInfo.java"
// CUBIN: .debug_line
