// What is known when compiling leaves no trace.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s
// RUN: rm -rf %t && %javac -g:none -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s

import java.util.function.IntUnaryOperator;
import jtg.api.annotations.GPU;

final class Evaluation {
    // CHECK-NOT: UNUSED
    // CHECK: jtg.table @ROWS = dense<[1, 2, 3, 4, 5]> : tensor<5xi8>
    // CHECK-NOT: UNUSED
    private static final byte[][] ROWS = {{1, 2}, {3, 4, 5}};
    private static final int[] UNUSED = {6, 7};

    record Pair(float x, float y) {
        static final Pair ZERO = new Pair(0, 0);
    }

    static int twice(IntUnaryOperator step, int x, boolean verbose) {
        if (verbose) {
            System.out.println(x);
        }
        return step.applyAsInt(step.applyAsInt(x));
    }

    // CHECK-LABEL: @Evaluation.constants
    // CHECK-NEXT: arith.constant 0
    // CHECK-NEXT: %[[RESULT:.*]] = arith.constant 98 : i32
    // CHECK-NEXT: jtg.store %[[RESULT]]
    // CHECK-NEXT: jtg.return
    @GPU
    static void constants(int[] out) {
        out[0] = twice(x -> x * UNUSED[1], Math.max(1, 2), false);
    }

    // CHECK-LABEL: @Evaluation.recordInLoop
    // CHECK: ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: f32):
    // CHECK-NOT: arith.select
    // CHECK: jtg.return
    @GPU
    static void recordInLoop(float[] data) {
        Pair sum = Pair.ZERO;
        for (int i = 0; i < data.length; i++) {
            sum = new Pair(sum.x() + data[i], sum.y());
        }
        data[0] = sum.x() + sum.y();
    }

    // CHECK-LABEL: @Evaluation.testedForNull
    // CHECK-NOT: jtg.assert
    // CHECK: jtg.store
    // CHECK: jtg.assert %{{.*}}, null
    @GPU
    static void testedForNull(float[] data) {
        Pair pair = data[0] > 0 ? new Pair(data[1], data[2]) : null;
        if (pair != null) {
            data[3] = pair.x();
        }
        data[4] = pair.y();
    }

    // CHECK-LABEL: @Evaluation.nested
    // CHECK: %[[TABLE:.*]] = jtg.get_table @ROWS[5]
    // CHECK: %[[MATRIX:.*]] = jtg.alloc 12 : !jtg.array<i32, private>
    // CHECK: jtg.slice %[[TABLE]]
    // CHECK: jtg.slice %[[MATRIX]]
    @GPU
    static void nested(int row, int[] out) {
        int[][] matrix = new int[3][4];
        matrix[row][1] = ROWS[row][1];
        out[0] = matrix[1][row];
    }

    // CHECK-LABEL: @Evaluation.throwing
    // CHECK-DAG: jtg.throw assertion{{$}}
    // CHECK-DAG: jtg.throw exception "java.lang.IllegalStateException: too many"
    @GPU
    static void throwing(int n) {
        assert n >= 0 : "n is " + n;
        if (n > 9) {
            throw new IllegalStateException("too many");
        }
    }
}
