// The help for a part of the JDK names its replacement, and that replacement compiles.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t/Refused.class 2>&1 | FileCheck %s
// RUN: jtg-compile %t/Replaced.class --emit=mlir -o %t/replaced.mlir

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import jtg.api.GPU;

final class Refused {
    @jtg.api.annotations.GPU
    static void kernel(int i, double[] out) {
        // CHECK: 'System.out'
        // CHECK: note: print with jtg.api.GPU.printf, as in 'GPU.printf("x = %d\n", x)'
        System.out.println(i);
        // CHECK: 'java.lang.Math.random()'
        // CHECK: note: {{.*}} 'new SplittableRandom(seed + i).nextDouble()'
        out[0] = Math.random();
        // CHECK: ThreadLocalRandom
        // CHECK: note: {{.*}} 'new SplittableRandom(seed + i).nextDouble()'
        out[1] = ThreadLocalRandom.current().nextDouble();
        // CHECK: HashMap
        // CHECK: note: {{.*}} Arrays.binarySearch
        out[2] = new HashMap<Integer, Double>().size();
        // CHECK: BitSet
        // CHECK: note: {{.*}} 'words[i >> 6] >>> i & 1'
        out[3] = new BitSet().get(i) ? 1 : 0;
        // CHECK: IntStream
        // CHECK: note: write the inner stream as a loop
        out[4] = IntStream.range(0, i).sum();
    }
}

final class Replaced {
    @jtg.api.annotations.GPU
    static void kernel(int i, long seed, int[] keys, long[] words, double[] out) {
        GPU.printf("x = %d\n", i);
        out[0] = new SplittableRandom(seed + i).nextDouble();
        out[2] = Arrays.binarySearch(keys, i);
        out[3] = words[i >> 6] >>> i & 1;
    }
}
