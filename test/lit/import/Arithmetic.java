// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s --implicit-check-not=overflow --implicit-check-not=fastmath

import jtg.api.annotations.GPU;

final class Arithmetic {
    // CHECK-LABEL: @Arithmetic.shifts
    // CHECK-DAG: %[[ONE:.*]] = arith.constant 1 : i64
    // CHECK-DAG: %[[MASK:.*]] = arith.constant 63 : i32
    // CHECK: %[[LOW:.*]] = arith.andi %n, %[[MASK]]
    // CHECK: %[[WIDE:.*]] = arith.extui %[[LOW]] : i32 to i64
    // CHECK: %[[LEFT:.*]] = arith.shli %x, %[[WIDE]]
    // CHECK: arith.shrui %[[LEFT]], %[[ONE]]
    @GPU
    static void shifts(long x, int n, long[] out) {
        out[0] = x << n >>> 65;
    }

    // CHECK-LABEL: @Arithmetic.division
    // CHECK: jtg.div %x, %y : i32
    // CHECK: jtg.rem %x, %{{.*}} unchecked : i32
    @GPU
    static void division(int x, int y, int[] out) {
        out[0] = x / y + x % 7;
    }

    // CHECK-LABEL: @Arithmetic.narrowTypes
    // CHECK: arith.extui %{{.*}} : i16 to i32
    // CHECK: jtg.saturate %x : f32 to i32
    // CHECK: %[[BYTE:.*]] = arith.trunci %{{.*}} : i32 to i8
    // CHECK: jtg.store %{{.*}}, %out
    @GPU
    static void narrowTypes(float x, char[] in, byte[] out) {
        out[0] = (byte) (in[0] + (int) x);
    }

    // CHECK-LABEL: @Arithmetic.nan
    // CHECK: arith.cmpf olt, %x, %y
    // CHECK: arith.cmpf ule, %x, %y
    // CHECK: arith.cmpf une, %x, %y
    @GPU
    static void nan(float x, float y, int[] out) {
        if (x < y) {
            out[0] = 1;
        }
        if (!(x > y)) {
            out[1] = 1;
        }
        if (x != y) {
            out[2] = 1;
        }
    }

    // The body is the true successor, which structuring needs.
    // CHECK-LABEL: @Arithmetic.loop
    // CHECK: ^[[HEADER:.*]](%[[I:.*]]: i64):
    // CHECK-NEXT: %[[MORE:.*]] = arith.cmpi slt, %[[I]], %n
    // CHECK-NEXT: cf.cond_br %[[MORE]], ^[[BODY:.*]], ^
    // CHECK-NEXT: ^[[BODY]]:
    // CHECK: cf.br ^[[HEADER]]
    @GPU
    static void loop(long n, long[] out) {
        for (long i = 0; i < n; i++) {
            out[0] += i;
        }
    }

    // CHECK-LABEL: @Arithmetic.endless
    // CHECK-NOT: jtg.return
    @GPU
    static void endless() {
        while (true) {
            continue;
        }
    }
}
