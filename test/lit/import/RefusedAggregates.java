// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import jtg.api.GPU;
import jtg.api.annotations.CCode;
import jtg.api.annotations.GPUAligned;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUExternConstantData;
import jtg.api.annotations.GPUIntrinsic;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUVectorType;

final class RefusedAggregates {
    @GPUExternConstantData
    static final int[] ELSEWHERE = null;

    record Chain(Chain next) {}

    record Unsized(int[] values) {}

    @GPUAligned(3)
    record Crooked(int value) {}

    @GPUVectorType(openClType = "int2", componentType = "int", fields = {"x", "y"})
    record Uneven(int x, long y) {}

    @GPUStruct
    static class Cell {
        int x;
        int y;
    }

    static final class BiggerCell extends Cell {
        int z;
    }

    @GPUStruct
    static final class Row {
        @GPUArrayLength(2)
        int[] values;
    }

    @CCode(code = "return cell.x;")
    static native int first(Cell cell);

    @GPUIntrinsic(code = "{0} + {1}")
    static native int lonely(int x);

    // CHECK: error: parameter 'a': 'RefusedAggregates$Chain' contains itself [parameter-type]
    // CHECK: error: parameter 'b': 'RefusedAggregates$Unsized.values' must be an array of primitives with a fixed length
    // CHECK: error: parameter 'c': 'RefusedAggregates$Crooked' cannot be aligned to 3 bytes
    // CHECK: error: parameter 'd': the fields of the vector 'RefusedAggregates$Uneven' must be its 2 lanes of 'int'
    @jtg.api.annotations.GPU
    static void types(Chain a, Unsized b, Crooked c, Uneven d) {}

    // `a` and `b` may be one array, so `cell` may or may not still be in it.
    @jtg.api.annotations.GPU
    static void aliased(int i, Cell[] a, Cell[] b, Row[] rows, int[] out) {
        Cell cell = a[0];
        b[i] = new Cell();
        a[0].x = 1;
        out[0] = cell.y;
        // CHECK: :[[#@LINE+1]]:0: error: this reads an object from a buffer whose element may have been replaced since [stale-reference]
        out[1] = cell.x;
        // CHECK: :[[#@LINE+1]]:0: error: this writes an object from a buffer whose element may have been replaced since [stale-reference]
        cell.y = 2;
        int[] values = rows[0].values;
        rows[i] = rows[1];
        // CHECK: :[[#@LINE+1]]:0: error: this reads an object {{.*}} [stale-reference]
        out[2] = values[0];
    }

    @jtg.api.annotations.GPU
    static void acrossBarrier(int i, @GPULocal Cell[] tile, int[] out) {
        Cell cell = tile[0];
        GPU.local_barrier();
        // CHECK: :[[#@LINE+1]]:0: error: this reads an object {{.*}} [stale-reference]
        out[0] = cell.x;
        tile[i] = new Cell();
        tile[i].x = 1;
    }

    @jtg.api.annotations.GPU
    static void others(int i, Cell[] a, @GPUConstant Cell[] fixed, @GPUConstant int[] numbers, int[] out) {
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot write to a constant array [read-only-write]
        fixed[0].x = 1;
        // CHECK: :[[#@LINE+1]]:0: error: assigning to a view's 'value' stores nothing in its array [view-value]
        GPU.constant(numbers).value = 1;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot tell whether two objects from buffers are the same object [reference-equality]
        out[0] = a[0] == a[i] ? 1 : 0;
        // CHECK: :[[#@LINE+1]]:0: error: a buffer has no room for a 'RefusedAggregates$BiggerCell' {{.*}} [array-store]
        a[0] = new BiggerCell();
        // CHECK: :[[#@LINE+1]]:0: error: this may be any of several arrays of objects {{.*}} [address-space]
        out[1] = (i > 0 ? a : fixed)[0].x;
        // CHECK: :[[#@LINE+1]]:0: error: 'RefusedAggregates.ELSEWHERE' is defined outside Java{{.*}} [static-value]
        out[2] = ELSEWHERE[0];
        // CHECK: :[[#@LINE+1]]:0: error: OpenCL C in 'RefusedAggregates.first' cannot take or give a 'RefusedAggregates$Cell' [raw-code]
        out[3] = first(a[0]);
        // CHECK: :[[#@LINE+1]]:0: error: 'RefusedAggregates.lonely' has a placeholder that names no operand [raw-code]
        out[4] = lonely(i);
        // CHECK: :[[#@LINE+1]]:0: error: the format must be known when compiling [printf]
        GPU.printf(i > 0 ? "yes" : "no");
        // CHECK: :[[#@LINE+1]]:0: error: each value must be a primitive [printf]
        GPU.printf("%d", a[0]);
    }
}
