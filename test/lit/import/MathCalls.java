// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s --implicit-check-not=jtg.math

import jtg.api.annotations.GPU;

final class MathCalls {
    // CHECK-LABEL: jtg.kernel
    @GPU
    static void kernel(double x, double[] out) {
        // CHECK: jtg.math "sin"(%x) : f64
        out[0] = Math.sin(x);
        // CHECK: jtg.math "strictSin"(%x) : f64
        out[1] = StrictMath.sin(x);
        // CHECK: arith.mulf %x, %x
        out[2] = Math.pow(x, 2);
        // The library's own code folds constants.
        out[3] = Math.pow(3, 4) + Math.sin(1e22) + StrictMath.exp(1);
    }
}
