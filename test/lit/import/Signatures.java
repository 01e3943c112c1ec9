// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s

import jtg.api.annotations.GPU;
import jtg.api.annotations.GPUAssumeUniform;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUOptimize;
import jtg.api.annotations.GPUUnchecked;
import jtg.api.annotations.GPUWorkGroupSize;

final class Signatures {
    // CHECK: jtg.kernel @Signatures.scalars(%z: i1, %b: i8, %s: i16, %c: i16 {jtg.unsigned}, %i: i32, %j: i64, %f: f32, %d: f64) attributes {jtg.dimensions = 0 : i32} {
    @GPU
    static void scalars(boolean z, byte b, short s, char c, int i, long j, float f, double d) {}

    // CHECK: jtg.kernel @Signatures.spaces(
    // CHECK-SAME: %plain: !jtg.array<i1, global>, %shared: !jtg.array<i16, global> {jtg.unsigned},
    // CHECK-SAME: %frozen: !jtg.array<i8, constant>, %fixed: !jtg.array<f32, constant>,
    // CHECK-SAME: %tile: !jtg.array<i64, local>)
    @GPU
    static void spaces(boolean[] plain, @GPUGlobal char[] shared, @GPUGlobal(constant = true) byte[] frozen,
            @GPUConstant float[] fixed, @GPULocal long[] tile) {}

    // CHECK: jtg.kernel @Signatures.options() attributes {assume_uniform, fast_math, jtg.dimensions = 0 : i32, local_size = array<i32: 8, 4, 1>, unchecked}
    @GPU
    @GPUAssumeUniform
    @GPUOptimize(fastMath = true)
    @GPUUnchecked
    @GPUWorkGroupSize(x = 8, y = 4)
    static void options() {}

    // CHECK: jtg.kernel @"Signatures.twin(int,float[])"(
    @GPU
    static void twin(int n, float[] data) {}

    // CHECK: jtg.kernel @"Signatures.twin()"(
    @GPU
    static void twin() {}

    // CHECK: jtg.kernel @Signatures.names({{.*}}: i32 {jtg.name = "gr\C3\B6\C3\9Fe\F0\9D\91\A5"})
    @GPU
    static void names(int größe𝑥) {}

    // CHECK-NOT: helper
    static void helper() {}
}
