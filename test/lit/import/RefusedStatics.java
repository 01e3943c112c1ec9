// Static state is refused only where a launch could not tell what kind of object it is.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import java.util.function.IntUnaryOperator;
import jtg.api.annotations.GPU;

final class RefusedStatics {
    static final IntUnaryOperator[] STEPS = {x -> x + 1};
    static final int[][] LOADED = java.util.stream.Stream.of(new int[1]).toArray(int[][]::new);
    static final int[] TABLE = {1, 2};
    private static final IntUnaryOperator LOOK_UP = lookUp(TABLE);

    static IntUnaryOperator lookUp(int[] table) {
        return i -> table[i];
    }

    // CHECK: error: 'LOOK_UP.{{.*}}' can change, and lies in a lambda or an object of the JDK [static-value]
    @GPU
    static void captured(int[] out) {
        out[0] = LOOK_UP.applyAsInt(out[0]);
    }

    @GPU
    static void kernel(int i, int[] out) {
        // CHECK: :[[#@LINE+1]]:0: error: 'STEPS[0]' can change, and holds a lambda or an object of the JDK [static-value]
        out[0] = STEPS[0].applyAsInt(i);
        // CHECK: :[[#@LINE+1]]:0: error: 'LOADED' depends on 'java.util.stream.Stream{{.*}}, and what kind of object it holds is not known [static-value]
        out[1] = LOADED[0][0];
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot tell whether a static field holds the same object {{.*}} [reference-equality]
        out[2] = out == TABLE ? 1 : 0;
    }
}
