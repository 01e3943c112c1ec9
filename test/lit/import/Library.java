// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-library=Library %t | FileCheck %s

final class Library {
    private static final float[] STEPS = {1, 2};

    // CHECK: func.func @scale_f32(%{{.*}}: f32, %{{.*}}: i32) -> f32
    // CHECK: jtg.load %{{.*}} unchecked
    // CHECK: return %{{.*}} : f32
    public static float scale(float x, int step) {
        return x * STEPS[step];
    }

    // CHECK: func.func @scale_f64(%{{.*}}: f64) -> f64
    // CHECK-NOT: func.func
    public static double scale(double x) {
        return hidden(x);
    }

    private static double hidden(double x) {
        return 2 * x;
    }
}
