// One run reports every refusal, once, at the user's line.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import java.util.ArrayList;
import java.util.List;
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;

final class RefusedCode {
    static final int[] TABLE = {1, 2};
    static int counter;

    record Node(int value, Node next) {}

    static native int elsewhere();

    static int even(int n) {
        return n == 0 ? 1 : odd(n - 1);
    }

    static int odd(int n) {
        // CHECK: RefusedCode.java:[[#@LINE+3]]:0: error: 'RefusedCode.even' calls itself [recursion]
        // CHECK-NEXT: RefusedCode.java:[[#@LINE-5]]:0: note: called from
        // CHECK: note: write it as a loop
        return n == 0 ? 0 : even(n - 1);
    }

    @jtg.api.annotations.GPU
    static void kernel(int n, int[] out, int[] other, @GPUConstant int[] fixed) {
        out[0] = even(n) + even(n + 1);
        // CHECK: :[[#@LINE+1]]:0: error: 'java.util.ArrayList' is not available in a kernel [jdk]
        List<Integer> list = new ArrayList<>();
        list.add(n);
        // CHECK: :[[#@LINE+1]]:0: error: 'java.lang.Math.random()' is not available in a kernel [jdk]
        out[list.size()] = (int) Math.random();
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot use 'System.out' [jdk]
        System.out.println(n);
        // CHECK: :[[#@LINE+1]]:0: error: 'jtg.api.JavaToGpu' is not available in a kernel [host-api]
        jtg.api.JavaToGpu.shutdownSharedCache();
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot work with strings [string]
        out[1] = ("#" + n).length();
        // CHECK: :[[#@LINE+1]]:0: error: the length of a new array must be known when compiling [array-size]
        int[] scratch = new int[n];
        // CHECK: :[[#@LINE+1]]:0: error: a kernel can make an array of at most 1048576 numbers, not 2000000 [too-large]
        scratch[0] = new int[2_000_000].length;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot read 'RefusedCode.counter', which is not final [mutable-static]
        out[2] = counter;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot assign to the static field 'RefusedCode.counter' [static-write]
        counter = n;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot change what the static field 'TABLE' holds [static-write]
        TABLE[n] = 0;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot write to a constant array [read-only-write]
        GPU.atomic_inc(fixed, 0);
        // CHECK: :[[#@LINE+1]]:0: error: 'RefusedCode.elsewhere' has no Java body [native-method]
        out[3] = elsewhere();
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot tell whether two array parameters are the same array [reference-equality]
        out[4] = out == other ? 1 : 0;
        // CHECK: :[[#@LINE+1]]:0: error: whether two boxed values or lambdas are '==' is up to the JVM [reference-equality]
        out[5] = (Object) n == (Object) 1 ? 1 : 0;
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot use a class as a value [reflection]
        out[6] = Node.class.hashCode();
        // CHECK: error: the JVM makes this 'hashCode' at run time, which a kernel cannot [dynamic-call]
        // CHECK-NEXT: :[[#@LINE+1]]:0: note: called from
        out[7] = new Node(n, null).hashCode();
        // CHECK: :[[#@LINE+1]]:0: error: a kernel can create an exception only to throw it at once [exception-object]
        RuntimeException unused = new IllegalStateException();
        Object[] nodes = new Node[1];
        // CHECK: :[[#@LINE+1]]:0: error: a 'java.lang.Integer' may be stored in an array of 'RefusedCode$Node' [array-store]
        nodes[0] = n;
        Node head = null;
        // CHECK: :[[#@LINE+1]]:0: error: this loop keeps more of the objects that it creates than a work-item can hold [escaping-object]
        for (int i = 0; i < n; i++) {
            head = new Node(i, head);
        }
        try {
            // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot catch exceptions [try-catch]
            out[8] = head.value();
            out[9] = 1 / n;
        } catch (ArithmeticException e) {
            out[9] = 0;
        }
        // CHECK: :[[#@LINE+1]]:0: error: a kernel cannot use 'synchronized' [synchronized]
        synchronized (out) { out[10]++; }
    }
}
