// Whatever code that cannot be evaluated might have changed is refused, and nothing else is.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-translate --import-class %t 2>&1 | FileCheck %s --implicit-check-not=error:

import java.util.Arrays;
import java.util.stream.IntStream;
import jtg.api.annotations.GPU;

final class RefusedStatics {
    static final int FROM_HOST = Integer.getInteger("size", 4);
    static final int DERIVED = FROM_HOST > 2 ? 1 : 0;
    static final int[] SORTED = {2, 1};
    static final int[] ALIAS = SORTED;
    static final int[] BY_LAMBDA = new int[2];
    static final int[] IN_BRANCH = new int[2];
    static final int[] IN_HANDLER = new int[2];
    static final Setting SHARED = new Setting();
    static final int FROM_VARIABLE = Other.variable;
    static final int[] INTACT = {1, 2};

    static final class Setting {
        final int fixed = INTACT == null ? 1 : 2;
        int changing;
    }

    static final class Other {
        static final long ENDLESS = endless();
        static int variable = 3;
    }

    static final class Broken {
        static final int[] PARTIAL = new int[1];

        static {
            PARTIAL[1] = 1;
        }
    }

    static {
        Arrays.sort(SORTED);
        IntStream.range(0, 2).forEach(i -> BY_LAMBDA[i] = i);
        if (FROM_HOST > 2) {
            setFirst();
        }
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            IN_HANDLER[0] = 1;
        }
        System.out.println(SHARED);
        INTACT[0] = 5;
    }

    static void setFirst() {
        IN_BRANCH[0] = 1;
    }

    static long endless() {
        long sum = 1;
        while (sum != 0) {
            sum += 2;
        }
        return sum;
    }

    @GPU
    static void kernel(int i, long[] out) {
        // CHECK: :[[#@LINE+1]]:0: error: 'RefusedStatics.DERIVED' is not known when compiling: it depends on 'java.lang.Integer.getInteger', which cannot be evaluated (RefusedStatics.java:10) [static-value]
        out[0] = DERIVED;
        // CHECK: :[[#@LINE+1]]:0: error: what 'SORTED' holds is not known when compiling: it depends on 'java.util.Arrays.sort'
        out[1] = ALIAS[i];
        // CHECK: :[[#@LINE+1]]:0: error: what 'BY_LAMBDA' holds is not known
        out[2] = BY_LAMBDA[i];
        // CHECK: :[[#@LINE+1]]:0: error: what 'IN_BRANCH' holds is not known
        out[3] = IN_BRANCH[0];
        // CHECK: :[[#@LINE+1]]:0: error: what 'IN_HANDLER' holds is not known
        out[4] = IN_HANDLER[0];
        // CHECK: :[[#@LINE+1]]:0: error: what 'SHARED' holds is not known
        out[5] = SHARED.changing;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} it depends on 'RefusedStatics$Other.variable', which is not final
        out[6] = FROM_VARIABLE;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} it depends on code that takes more than 50000000 steps
        out[7] = Other.ENDLESS;
        // CHECK: :[[#@LINE+1]]:0: error: {{.*}} it depends on code that throws an exception
        out[8] = Broken.PARTIAL[0];
        out[9] = INTACT[i] + SHARED.fixed + SORTED.length;
    }
}
