// Which loops of a kernel without ids run in parallel. The conformance suite checks their results.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t --mlir-print-debuginfo | jtg-opt --jtg-structure --jtg-optimize \
// RUN:   --mlir-disable-threading -o %t.mlir 2>&1 \
// RUN:   | grep -F -- '-loop]' | FileCheck %s --implicit-check-not=remark

import jtg.api.annotations.GPU;

final class ParallelLoops {
    @GPU
    static void loops(int n, float[] a, float[] b, int[] to) {
        // CHECK: :[[#@LINE+1]]:{{.*}} remark: the loops run in parallel [parallel-loop]
        for (int y = 0; y < n; y++) {
            for (int x = 0; x < n; x++) {
                b[y * n + x] = a[x * n + y];
            }
        }
        // CHECK: :[[#@LINE+1]]:{{.*}} remark: the loop runs in one work-item: one iteration may write what another uses
        for (int i = 0; i < n; i++) {
            b[to[i]] = i;
        }
        float sum = 0;
        // CHECK: :[[#@LINE+1]]:{{.*}} remark: the loop runs in one work-item: it carries a value
        for (int i = 0; i < n; i++) {
            sum += a[i];
            b[i] = sum;
        }
    }
}
