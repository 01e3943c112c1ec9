// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import jtg.api.annotations.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUWorkGroupSize;

final class RefusedSignatures {
    // CHECK: :[[#@LINE+2]]:0: error: kernel 'instance' must be 'static void' [kernel-signature]
    @GPU
    void instance() {}

    // CHECK: error: kernel 'result' must be 'static void' [kernel-signature]
    @GPU
    static int result() {
        return 0;
    }

    // CHECK: error: parameter 'text' must be a primitive or an array of them, but is 'java.lang.String' [parameter-type]
    // CHECK: error: parameter 'matrix' must be a primitive or an array of them, but is 'float[][]' [parameter-type]
    @GPU
    static void objects(String text, float[][] matrix) {}

    // CHECK: error: parameter 'both' is in more than one address space [address-space]
    // CHECK: error: parameter 'scalar' has an address space, but is no array [address-space]
    @GPU
    static void spaces(@GPUGlobal @GPULocal int[] both, @GPULocal int scalar) {}

    // CHECK: error: the sizes in @GPUWorkGroupSize must be positive [work-group-size]
    @GPU
    @GPUWorkGroupSize(x = 4, y = 0)
    static void shape() {}
}
