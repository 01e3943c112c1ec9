// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: rm -rf %t && javac -proc:none -g:none -cp %jar -d %t %s
// RUN: jtg-translate --import-class %t --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=BARE

import jtg.api.annotations.GPU;

final class Locations {
    static int first(int[] data) {
        // CHECK: jtg.load {{.*}} loc("head"(callsite(fused<"Locations.first">["Locations.java":[[#@LINE+2]]:0]
        // CHECK-SAME: at fused<"Locations.kernel">["Locations.java":[[#@LINE+9]]:0])))
        return data[0];
    }

    // BARE: jtg.kernel @Locations.kernel(%arg0: i32{{.*}}, %arg1: !jtg.array<i32, global>
    // BARE: jtg.load {{.*}} loc(callsite(fused<"Locations.first">["Locations.first, bytecode offset 2":0:0]
    @GPU
    static void kernel(int by, int[] data) {
        // The library's own lines stay out of sight.
        int head = first(data);
        // CHECK: jtg.div {{.*}} loc(fused<"Locations.kernel">["Locations.java":[[#@LINE+1]]:0])
        data[1] = Math.floorDiv(head, by);
    }
}
