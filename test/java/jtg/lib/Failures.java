package jtg.lib;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Counts what a test program finds wrong, and prints the first few of each kind. */
final class Failures {
    private static final int SHOWN = 4;
    private static final Map<String, Integer> COUNTS = new TreeMap<>();

    private Failures() {}

    static void check(boolean holds, String what, double... operands) {
        if (!holds) {
            fail(what, "", operands);
        }
    }

    /** Any NaN is the same as any other, but the two zeros differ. */
    static void same(String what, double actual, double expected, double... operands) {
        if (Double.compare(actual, expected) != 0) {
            fail(what, ": expected " + expected + ", found " + actual, operands);
        }
    }

    static void fail(String what, String detail, double... operands) {
        if (COUNTS.merge(what, 1, Integer::sum) <= SHOWN) {
            System.out.println("FAILED " + what + detail + " at "
                    + Arrays.stream(operands).mapToObj(Double::toHexString).toList());
        }
    }

    static void exit() {
        if (!COUNTS.isEmpty()) {
            System.out.println("Failures: " + COUNTS);
        }
        System.exit(COUNTS.isEmpty() ? 0 : 1);
    }
}
