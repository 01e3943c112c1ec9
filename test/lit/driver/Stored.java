// A source file with a byte order mark compiles, and its MLIR still faults at the Java line.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: printf '\357\273\277' > Stored.java && cat %s >> Stored.java
// RUN: jtg-compile Stored.java --emit=mlir -o stored.mlir
// RUN: FileCheck %s --check-prefix=TEXT < stored.mlir
// RUN: not jtg run stored.mlir --backend opencl --arg 'data=[1,2]' 2>&1 | FileCheck %s

// TEXT: jtg.version = 2

import jtg.api.GPU;

public final class Stored {
    private Stored() {}

    @jtg.api.annotations.GPU
    public static void shift(int[] data) {
        // CHECK: Stored.java:[[#@LINE+1]]
        data[GPU.get_global_id(0) + 1] = 0;
    }
}
