// A helper with many copies is one function where the target has calls, and one copy in a loop elsewhere.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t --mlir-print-debuginfo | jtg-opt --jtg-structure --jtg-lower-checks \
// RUN:   --jtg-lower-arithmetic --jtg-lower-arrays --jtg-convert-to-gpu --jtg-simplify --jtg-finalize-device-form \
// RUN:   --mlir-print-debuginfo -o %t.mlir
// RUN: jtg-opt %t.mlir --jtg-keep-helpers='least-weight=100' | FileCheck %s --check-prefix=CALLS
// RUN: jtg-opt %t.mlir --jtg-keep-helpers='least-weight=100 calls=false' | FileCheck %s --check-prefix=LOOP
// RUN: jtg-opt %t.mlir --jtg-keep-helpers | FileCheck %s --check-prefix=SMALL

// The kernel keeps the helper's check, whose site each call offsets.
// CALLS: func.func private @helper.settle
// CALLS: jtg.record {{[0-9]+}} + %
// CALLS: gpu.func @Helpers_kernel_general
// CALLS-COUNT-16: call @helper.settle

// LOOP-LABEL: gpu.func @Helpers_kernel_general
// LOOP: arith.mulf
// LOOP-NOT: arith.mulf

// SMALL-NOT: func.call

import jtg.api.GPU;

final class Helpers {
    static float settle(float value, int rounds, float[] table) {
        for (int round = 0; round < rounds; round++) {
            value = value * 0.75f + table[(int) value & 3];
        }
        return value;
    }

    static float twice(float value, int depth, int rounds, float[] table) {
        return depth == 0 ? settle(value, rounds, table)
                : twice(twice(value, depth - 1, rounds, table), depth - 1, rounds, table);
    }

    @jtg.api.annotations.GPU
    static void kernel(int rounds, float[] table, float[] values) {
        values[GPU.get_global_id(0)] = twice(values[GPU.get_global_id(0)], 4, rounds, table);
    }
}
