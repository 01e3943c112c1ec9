// A parallel loop is scheduled in its kernel's place, so no remark says that the kernel is not.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | jtg-opt --jtg-structure --jtg-optimize -o %t.mlir 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=not-scheduled

// CHECK: [parallel-loop]
// CHECK: [scheduled]
final class Stages {
    @jtg.api.annotations.GPU
    static void twice(float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) {
            y[i] = 2 * x[i];
        }
    }
}
