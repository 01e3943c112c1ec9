// The other refusals are in refusals.mlir.
// RUN: %import && %schedule 2>&1 | FileCheck %s --implicit-check-not=[scheduled]

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class TooLong {
    static double four(double x) {
        return Math.sin(Math.cos(Math.exp(Math.tan(x))));
    }

    static double sixteen(double x) {
        return four(four(four(four(x))));
    }

    static double sixtyFour(double x) {
        return sixteen(sixteen(sixteen(sixteen(x))));
    }

    // CHECK: one work-item a thread: it is too long [not-scheduled]
    @GPU
    static void iterate(double[] data) {
        int i = get_global_id(0);
        data[i] = sixtyFour(sixtyFour(sixtyFour(data[i])));
    }
}
