// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import jtg.api.images.Image2DReadOnly;

final class RefusedImages {
    @jtg.api.annotations.GPU
    static void closes(Image2DReadOnly image) {
        // CHECK-DAG: :[[#@LINE+1]]:0: error: a kernel cannot make, copy or close an image [image]
        image.close();
    }

    // CHECK-DAG: error: parameter 'images': a buffer cannot hold images or samplers [parameter-type]
    @jtg.api.annotations.GPU
    static void many(Image2DReadOnly[] images) {}
}
