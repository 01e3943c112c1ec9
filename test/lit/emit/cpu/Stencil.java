// RUN: jtg compile %s --emit cpu-llvm-ir -o - | FileCheck %s
import jtg.api.GPU;

public final class Stencil {
    // Inside the row, a wrapped or clamped neighbour is a plain load. At its ends, the masked copy runs.
    // CHECK-LABEL: define {{.*}} @Stencil_smooth_fast_cpu.baseline(
    // CHECK-COUNT-2: load <8 x float>
    // CHECK-LABEL: define {{.*}} @Stencil_smooth_fast_cpu.avx2(
    // CHECK: urem i32
    // CHECK-COUNT-2: load <32 x float>
    // CHECK: store <32 x float>
    // CHECK: {{^}}edge:
    // CHECK: @llvm.masked.store.v8f32
    // CHECK-LABEL: define {{.*}} @Stencil_smooth_fast_cpu.avx512(
    // CHECK-COUNT-2: load <32 x float>
    // CHECK: @llvm.masked.gather.v16f32

    // The fallback gets no copy for AVX-512.
    // CHECK: define {{.*}} @Stencil_smooth_general.avx2(
    // CHECK-NOT: general.avx512
    @jtg.api.annotations.GPU
    public static void smooth(int n, float[] in, float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = in[(i + 1) % n] + in[Math.max(i - 1, 0)];
    }
}
