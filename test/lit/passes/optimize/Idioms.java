// Spellings of loops and indices that must keep a fast entry point with no checks.
// RUN: rm -rf %t && %javac -d %t %s && jtg-translate --import-class %t \
// RUN:   | jtg-opt --jtg-structure --jtg-races --jtg-optimize 2>/dev/null \
// RUN:   | FileCheck %s

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Idioms {
    // CHECK-LABEL: @Idioms.descending.fast(
    // CHECK-NOT: scf.while
    // CHECK: scf.for %[[RISING:arg[0-9]+]] = %c0_i32
    // CHECK: arith.subi %{{.*}}, %[[RISING]]
    // CHECK: jtg.load %digits[{{.*}}] unchecked
    // CHECK-LABEL: @Idioms.descending(
    // CHECK: scf.while
    @GPU
    static void descending(int last, int[] digits, int[] out) {
        int i = get_global_id(0), sum = 0;
        for (int k = last; k >= 0; k--) sum = sum * i + digits[k];
        out[i] = sum;
    }

    // The previous element stays in a register, unless the arrays may overlap.
    // CHECK-LABEL: @Idioms.recurrence.fast(
    // CHECK: %[[FIRST:.*]] = jtg.load %out
    // CHECK: scf.for {{.*}} = %[[FIRST]])
    // CHECK-NOT: jtg.load %out
    // CHECK-LABEL: @Idioms.recurrence(
    // CHECK: scf.for
    // CHECK: jtg.load %out
    @GPU
    static void recurrence(int n, int[] in, int[] out) {
        int row = get_global_id(0) * n;
        for (int k = 1; k < n; k++) out[row + k] = out[row + k - 1] + in[row + k];
    }

    // The shift may have either sign.
    // CHECK-LABEL: @Idioms.floorMod.fast(
    // CHECK-NOT: le(0, scalar(1))
    // CHECK: jtg.load %in[{{.*}}] unchecked
    // CHECK-LABEL: @Idioms.floorMod(
    @GPU
    static void floorMod(int n, int shift, int[] in, int[] out) {
        int i = get_global_id(0);
        out[i] = in[Math.floorMod(i + shift, n)];
    }

    // CHECK-LABEL: @Idioms.remainder.fast(
    // CHECK-SAME: le(scalar(0), length(1))
    // CHECK: jtg.load %in[{{.*}}] unchecked
    // CHECK-LABEL: @Idioms.remainder(
    @GPU
    static void remainder(int w, int[] in, int[] out) {
        int i = get_global_id(0);
        out[i] = in[i - i / w * w];
    }

    // The guard needs a width that is much larger than the margin.
    // CHECK-LABEL: @Idioms.crop.fast(
    // CHECK: jtg.load %in[{{.*}}] unchecked
    // CHECK: jtg.store {{.*}}] unchecked
    // CHECK-LABEL: @Idioms.crop(
    @GPU
    static void crop(int w, int k, int[] in, int[] out) {
        int x = get_global_id(0), y = get_global_id(1);
        out[y * (w - 2 * k) + x] = in[(y + k) * w + x + k];
    }

    // A loop that strides over the grid tests its end once for four loads.
    // CHECK-LABEL: @Idioms.striding.fast(
    // CHECK: scf.while
    // CHECK-COUNT-4: jtg.load %in[{{.*}}] unchecked
    // CHECK-NOT: jtg.load
    // CHECK: scf.while
    // CHECK: jtg.load %in[{{.*}}] unchecked
    // CHECK-LABEL: @Idioms.striding(
    @GPU
    static void striding(int n, int[] in, int[] out) {
        int sum = 0;
        for (int i = get_global_id(0); i < n; i += jtg.api.GPU.get_global_size(0)) sum += in[i];
        out[get_global_id(0)] = sum;
    }
}
