// Changes that a device would lose, or would make where a JVM does not.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import jtg.api.GPU;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;
import jtg.api.types.floats.Float2;
import jtg.api.types.integers.UInt;

final class RefusedChanges {
    @GPUStruct
    static final class Cell {
        int x;
        Float2 at;
        @GPUArrayLength(2)
        int[] pair;
    }

    @jtg.api.annotations.GPU
    static void values(Cell cell, UInt count, int[] out) {
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot change a parameter that is not an array [value-parameter]
        cell.x = 1;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [value-parameter]
        cell.at.y = 1;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [value-parameter]
        cell.pair[0] = 1;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [value-parameter]
        count.value++;
        // CHECK: :[[#@LINE+1]]:0: error: assigning to a view's 'value' stores nothing in its array [view-value]
        GPU.global(out).value = 7;
    }

    @jtg.api.annotations.GPU
    static void moved(int i, Cell[] from, Cell[] to) {
        for (int k = 0; k < i; k++) {
            Cell cell = from[k + i];
            cell.x++;
            from[k + i] = cell;
        }
        to[i] = from[i];
        // CHECK: :[[#@LINE+1]]:0: error: this may change an object that an earlier assignment put in a second place{{.*}} [shared-object]
        to[i].x = 1;
    }

    @jtg.api.annotations.GPU
    static void storedTwice(int i, Float2[] out) {
        Float2 point = new Float2();
        for (int k = 0; k < i; k++) {
            // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [shared-object]
            point.x = k;
            out[k] = point;
        }
    }

    @jtg.api.annotations.GPU
    static void throughLocal(int i, Float2[] in, @GPULocal Float2[] tile) {
        tile[i] = in[i];
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [shared-object]
        tile[i].x += 1;
    }

    static boolean isSorted(int[] values) {
        int[] last = {Integer.MIN_VALUE};
        for (int value : values) {
            if (value < last[0]) {
                return false;
            }
            last[0] = value;
        }
        return true;
    }

    @jtg.api.annotations.GPU
    static void asserted(int i, int[] out) {
        assert isSorted(out);
        // CHECK: :[[#@LINE+1]]:0: error: this changes something inside an 'assert', which a JVM may skip [assert-effect]
        assert i++ > 0;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} [assert-effect]
        assert ++out[i] > 0;
    }
}
