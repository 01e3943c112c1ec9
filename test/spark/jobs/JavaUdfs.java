package jobs;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF6;
import scala.collection.immutable.Seq;

public final class JavaUdfs {
    private JavaUdfs() {}

    /** It never ends for a number below 1. */
    public static UDF1<Long, Integer> collatz() {
        return start -> {
            int steps = 0;
            for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
                steps++;
            }
            return steps;
        };
    }

    public static UDF6<Byte, Short, Integer, Long, Float, Boolean, Float> mixed() {
        return (b, s, i, l, f, flag) -> {
            if (i == null || flag == null) {
                return null;
            }
            return flag ? b + s * f : (float) (l % 7) / i;
        };
    }

    interface Node extends Serializable {
        double at(double x);
    }

    record Leaf(double[] table) implements Node {
        @Override
        public double at(double x) {
            return table[Math.floorMod((int) x, table.length)];
        }
    }

    record Split(double bound, Node left, Node right) implements Node {
        @Override
        public double at(double x) {
            return x < bound ? left.at(x * 3) : right.at(x - bound);
        }
    }

    public static UDF1<Double, Double> forest(int seed) {
        List<Node> trees = new ArrayList<>();
        for (int i = 1; i <= 3; i++) {
            double[] table = new Random(seed + i).doubles(2000).toArray();
            Node right = new Split(seed, new Leaf(new double[] {i}), new Leaf(table));
            trees.add(new Split(100 * i, new Leaf(table), right));
        }
        return x -> {
            double sum = 0;
            for (Node tree : trees) {
                sum += tree.at(x);
            }
            return sum;
        };
    }

    public static UDF1<Seq<Double>, Double> sumOfPresent() {
        return values -> {
            if (values == null) {
                return -1.0;
            }
            double sum = 0;
            for (int i = 0; i < values.size(); i++) {
                sum += values.apply(i) == null ? 1000 : values.apply(i);
            }
            return sum;
        };
    }

    public static UDF1<Seq<Double>, Seq<Double>> same() {
        return values -> values;
    }

    public static UDF1<Long, long[]> powers() {
        return x -> {
            long[] powers = new long[9];
            powers[0] = 1;
            for (int i = 1; i < powers.length; i++) {
                powers[i] = powers[i - 1] * x;
            }
            return x % 5 == 0 ? null : powers;
        };
    }

    public static UDF2<Long, Long, Long> divide() {
        return (a, b) -> a / b;
    }

    public static UDF1<Long, Object> wrongClass() {
        return x -> x == 4321 ? (Object) 1 : (Object) 1.0;
    }

    public static UDF1<Long, Integer> digits() {
        return x -> Long.toString(x).length();
    }

    public static UDF0<Integer> seven() {
        return () -> 7;
    }
}
