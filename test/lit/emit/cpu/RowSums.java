// RUN: jtg compile %s --emit cpu-llvm-ir -o - | FileCheck %s
import jtg.api.GPU;

public final class RowSums {
    // The rows go through a transposition, the library runs in lanes, and the loop spends the thread's budget.
    // CHECK-LABEL: define {{.*}} @RowSums_sum_fast_cpu.avx2(
    // CHECK: call void @rows.load4.avx2.x8(
    // CHECK: call { <8 x float> } @math.exp_f32.avx2.x8(
    // CHECK: fadd <8 x float>
    // CHECK: call i64 %{{[0-9]+}}(ptr %0)
    @jtg.api.annotations.GPU
    public static void sum(int n, float[] in, float[] out) {
        int row = GPU.get_global_id(0);
        float sum = 0;
        for (int k = row * n; k < row * n + n; k++) {
            sum += GPU.exp(in[k]);
        }
        out[row] = sum;
    }

    // A regrouped sum has iterations in its lanes, and transposes only those that are left over.
    // CHECK-LABEL: define {{.*}} @RowSums_dot_fast_cpu.avx2(
    // CHECK: call contract <32 x float> @llvm.fma.v32f32(
    // CHECK: call reassoc float @llvm.vector.reduce.fadd.v32f32(
    // CHECK: call void @rows.load4.avx2.x8(
    @jtg.api.annotations.GPUOptimize(fastMath = true)
    @jtg.api.annotations.GPU
    public static void dot(int n, float[] matrix, float[] vector, float[] out) {
        int row = GPU.get_global_id(0);
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum += matrix[row * n + k] * vector[k];
        }
        out[row] = sum;
    }
}
