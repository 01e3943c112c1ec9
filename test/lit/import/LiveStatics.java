// Static state is a constant only where nothing can change it. A host without a JVM gets the initialiser's values,
// or an error where those depend on code that cannot be evaluated.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | FileCheck %s

import java.util.Arrays;
import java.util.stream.IntStream;
import jtg.api.annotations.GPU;

final class LiveStatics {
    private static final int[] READ = {1, 2};
    private static final int[][] ROWS = {{1}, {2, 3}};
    private static final int[] FILLED = new int[2];
    private static final int[] COPIED = {1, 2};
    private static final Pair PAIR = new Pair(new int[] {1, 2});
    private static final int[] ASSERTED = {1, 2};

    static final int[] VISIBLE = {1, 2};
    private static final int[] WRITTEN = {3, 4};
    private static final int[] RETURNED = {5, 6};
    private static final int[] HANDED_ON = {7, 8};
    private static final int[] NESTED = {9, 10};
    private static final int[][] ROW_RETURNED = {{11}};
    private static final int[] ALIASED = {12, 13};
    static final Object ALIAS = ALIASED;
    private static final double SINE = Math.sin(0);

    record Pair(int[] both) {}

    static final class Mate {
        static void reset() {
            NESTED[0] = 0;
        }
    }

    static {
        fill();
        assert ASSERTED.length == 2 && sum(ASSERTED) == 3;
    }

    private static void fill() {
        FILLED[1] = 5;
    }

    private static int[] row(int i) {
        return ROWS[i];
    }

    static int sum(int[] values) {
        return values[0] + values[1];
    }

    static int[][] leaks(int[] out) {
        WRITTEN[0] = out[0];
        Arrays.fill(HANDED_ON, 0);
        System.arraycopy(COPIED, 0, out, 0, 2);
        return new int[][] {COPIED.clone(), RETURNED, ROW_RETURNED[0]};
    }

    // CHECK-LABEL: @LiveStatics.constants(%i: i32, %out: !jtg.array<i32, global>)
    @GPU
    static void constants(int i, int[] out) {
        out[0] = sum(READ) + row(i)[i] + FILLED[i] + COPIED[i] + PAIR.both()[i] + ASSERTED[i] + VISIBLE.length;
    }

    // CHECK-LABEL: @LiveStatics.live(
    // CHECK-SAME: %VISIBLE: {{[^%]*}} dense<[1, 2]>
    // CHECK-SAME: %WRITTEN: {{[^%]*}} dense<[3, 4]>
    // CHECK-SAME: %RETURNED: {{[^%]*}} dense<[5, 6]>
    // CHECK-SAME: %HANDED_ON: {{[^%]*}} dense<[7, 8]>
    // CHECK-SAME: %NESTED: {{[^%]*}} dense<[9, 10]>
    // CHECK-SAME: %ROW_RETURNED{{[^%]*}} dense<11>
    // CHECK-SAME: %ALIASED: {{[^%]*}} dense<[12, 13]>
    // CHECK-SAME: %SINE: f64 {{[^%]*}} dense<0>
    @GPU
    static void live(int i, double[] out) {
        out[0] = VISIBLE[i] + WRITTEN[i] + RETURNED[i] + HANDED_ON[i] + NESTED[i] + ROW_RETURNED[0][i] + ALIASED[i] + SINE;
    }

    static final class Unknown {
        static final int FROM_HOST = Integer.getInteger("size", 4);
        static final int DERIVED = FROM_HOST > 2 ? 1 : 0;
        static final int[] SORTED = {2, 1};
        static final int[] BY_LAMBDA = new int[2];
        static final int[] IN_BRANCH = new int[2];
        static final int[] IN_HANDLER = new int[2];
        static final int[] IN_ASSERT = new int[2];
        static final int[] BY_OTHER_CLASS = new int[2];
        static final boolean ASSERTS;
        static final int FROM_VARIABLE = Other.variable;
        static final int[] INTACT = {1, 2};

        static {
            Arrays.parallelSort(SORTED);
            IntStream.range(0, 2).forEach(i -> BY_LAMBDA[i] = i);
            if (FROM_HOST > 2) {
                setFirst();
                Filler.touch();
            }
            try {
                Integer.parseInt("x");
            } catch (NumberFormatException e) {
                IN_HANDLER[0] = 1;
            }
            assert ++IN_ASSERT[0] > 0;
            boolean on = false;
            assert on = true;
            ASSERTS = on;
            INTACT[0] = 5;
        }

        static void setFirst() {
            IN_BRANCH[0] = 1;
        }
    }

    static final class Filler {
        static {
            Unknown.BY_OTHER_CLASS[0] = 1;
        }

        static void touch() {}
    }

    static final class Other {
        static final long ENDLESS = endless();
        static int variable = 3;

        static long endless() {
            long sum = 1;
            while (sum != 0) {
                sum += 2;
            }
            return sum;
        }
    }

    static final class Broken {
        static final int[] PARTIAL = new int[1];

        static {
            PARTIAL[1] = 1;
        }
    }

    // CHECK-LABEL: @LiveStatics.unknown(
    // CHECK-SAME: %DERIVED: {{[^%]*}} unknown = "'java.lang.Integer.getInteger', which cannot be evaluated (LiveStatics.java:{{[0-9]+}})"
    // CHECK-SAME: %SORTED: {{[^%]*}} unknown = "'java.util.Arrays.parallelSort'
    // CHECK-SAME: %BY_LAMBDA: {{[^%]*}} unknown =
    // CHECK-SAME: %IN_BRANCH: {{[^%]*}} unknown =
    // CHECK-SAME: %IN_HANDLER: {{[^%]*}} unknown =
    // CHECK-SAME: %IN_ASSERT: {{[^%]*}} unknown = "an 'assert' with a side effect
    // CHECK-SAME: %BY_OTHER_CLASS: {{[^%]*}} unknown =
    // CHECK-SAME: %ASSERTS: {{[^%]*}} unknown = "an 'assert' with a side effect
    // CHECK-SAME: %FROM_VARIABLE: {{[^%]*}} unknown = "'LiveStatics$Other.variable', which is not final
    // CHECK-SAME: %ENDLESS: {{[^%]*}} unknown = "code that takes more than 50000000 steps
    // CHECK-SAME: %PARTIAL: {{[^%]*}} unknown = "code that throws an exception
    // CHECK-SAME: %INTACT: {{[^%]*}} dense<[5, 2]>
    @GPU
    static void unknown(int i, long[] out) {
        out[0] = Unknown.DERIVED + Unknown.SORTED[i] + Unknown.BY_LAMBDA[i] + Unknown.IN_BRANCH[0]
                + Unknown.IN_HANDLER[0] + Unknown.IN_ASSERT[0] + Unknown.BY_OTHER_CLASS[0] + (Unknown.ASSERTS ? 1 : 0)
                + Unknown.FROM_VARIABLE + Other.ENDLESS + Broken.PARTIAL[0] + Unknown.INTACT[i];
    }

    static final class ByName {
        static final int[] VISIBLE = new int[1];
        private static final int[] HIDDEN = {1, 2};

        static {
            try {
                Class.forName("Plugin");
            } catch (ClassNotFoundException absent) {
                // It is optional.
            }
        }
    }

    // CHECK-LABEL: @LiveStatics.byName(
    // CHECK-SAME: %VISIBLE: {{[^%]*}} unknown = "'java.lang.Class.forName', which can run any code
    // CHECK-NOT: %HIDDEN:
    @GPU
    static void byName(int i, int[] out) {
        out[0] = ByName.VISIBLE[i] + ByName.HIDDEN[i];
    }
}
