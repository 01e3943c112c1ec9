// RUN: rm -rf %t && jtg-compile %s --modules=opencl-c --dump %t -o %t.jtgb 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHOWN
// RUN: grep remark %t/optimizer-report.txt | sort -s -t: -k2,2n \
// RUN:   | FileCheck %s --implicit-check-not=remark
// RUN: rm -rf %t && jtg-compile %s -O0 --modules=opencl-c --dump %t -o %t.jtgb
// RUN: not grep remark %t/optimizer-report.txt
import jtg.api.GPU;
import jtg.api.annotations.GPUOptimize;

public final class Steering {
    @GPUOptimize(fastMath = true, enabledFamilies = {"mad-fma", "narrowing"}, disabledFamilies = "narrowing")
    @jtg.api.annotations.GPU
    public static void chosen(float[] x) {
        // CHECK: Steering.java:[[#@LINE+1]]: remark: entry point 'wide': {{.*}} [scheduled]
        int i = GPU.get_global_id(0);
        // CHECK: Steering.java:[[#@LINE+1]]: remark: a product and a sum were fused [mad-fma]
        x[i] = (float) Math.sqrt(x[i]) * 3 + x[i] / 2;
    }

    @GPUOptimize(enabled = false)
    @jtg.api.annotations.GPU
    public static void off(float[] x) {
        // CHECK: remark: no 'fast' entry point: the kernel turns the optimizer off [no-fast-entry]
        x[GPU.get_global_id(0)] /= 2;
    }

    @GPUOptimize(vectorization = "avoid", disabledFamilies = "cse")
    @jtg.api.annotations.GPU
    public static void narrow(float[] x) {
        // CHECK: remark: a division by a constant became a product [constant-folding]
        // CHECK: remark: one work-item a thread: {{.*}} [not-scheduled]
        x[GPU.get_global_id(0)] /= 2;
    }

    // SHOWN: warning: the family 'mix' changes results, so it does not run [optimizer-option]
    // SHOWN: warning: the optimizer has no family 'mad_fma' [optimizer-option]
    // SHOWN-NEXT: help: the families are cse, dead-code,
    // SHOWN: warning: the vectorization 'always' is taken as 'auto' [optimizer-option]
    @GPUOptimize(enabledFamilies = "mix", disabledFamilies = "mad_fma", vectorization = "always")
    @jtg.api.annotations.GPU
    public static void mistaken(int[] at, int[] x) {
        // CHECK: remark: entry point 'wide': {{.*}} [scheduled]
        int i = GPU.get_global_id(0);
        // CHECK: remark: the check of 'x' stays: nothing that is known at launch bounds its index [not-proved]
        // CHECK: remark: the check of a divisor stays: it is not known to be positive [not-proved]
        at[i] = 7 / x[at[i]];
    }
}
