// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import jtg.api.annotations.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUWorkGroupSize;

final class RefusedSignatures {
    // CHECK: :[[#@LINE+2]]:0: error: kernel 'instance' is not static [kernel-signature]
    @GPU
    void instance() {}

    // CHECK: error: kernel 'result' must be 'void' [kernel-signature]
    @GPU
    static int result() {
        return 0;
    }

    // CHECK: error: parameter 'text': 'java.lang.String' is not a primitive, a vector, a record or a struct [parameter-type]
    // CHECK: error: parameter 'matrix': a buffer cannot hold arrays [parameter-type]
    @GPU
    static void objects(String text, float[][] matrix) {}

    // CHECK: error: parameter 'both' is in more than one address space [address-space]
    // CHECK: error: parameter 'scalar' has an address space, but is no array [address-space]
    @GPU
    static void spaces(@GPUGlobal @GPULocal int[] both, @GPULocal int scalar) {}

    // CHECK: error: a group's shape must be three positive sizes [work-group-size]
    @GPU
    @GPUWorkGroupSize(x = 4, y = 0)
    static void shape() {}
}
