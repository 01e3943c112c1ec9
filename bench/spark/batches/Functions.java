package batches;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** The benchmarks' UDFs, from dear to cheap. Each takes a number from 0 to 1, and is as boxed as Spark's own. */
public final class Functions {
    /** As Spark's {@code UDF1}. */
    public interface Udf extends Serializable {
        Double call(Double x);
    }

    private Functions() {}

    public static Map<String, Udf> all() {
        Map<String, Udf> all = new LinkedHashMap<>();
        all.put("option tree", x -> americanPut(80 + 40 * x, 0.3));
        all.put("Monte Carlo", x -> ruinOf((long) (x * 1e15)));
        all.put("neural network", new Network(1));
        all.put("escape time", x -> escapeTime(-0.75 + 0.1 * x, 0.1 + 0.2 * (x * 4096 % 1)));
        all.put("Kepler", x -> anomalyOf(6 * x, 0.8));
        all.put("binary search", new Quantiles(2));
        all.put("digit sum", x -> digitSum((int) (x * 1000)));
        all.put("polynomial", x -> (3 * x + 2) * x + 1);
        return all;
    }

    /** In 64 steps. */
    private static double americanPut(double spot, double volatility) {
        int steps = 64;
        double up = 1 + volatility / Math.sqrt(steps);
        double upWeight = (1.0005 - 1 / up) / (up - 1 / up) / 1.0005;
        double downWeight = 1 / 1.0005 - upWeight;
        double[] values = new double[steps + 2];
        double lowest = spot;
        for (int step = 0; step < steps; step++) {
            lowest /= up;
        }
        for (int step = steps; step >= 0; step--) {
            double price = lowest;
            for (int node = 0; node <= step; node++) {
                values[node] = Math.max(downWeight * values[node] + upWeight * values[node + 1], 100 - price);
                price *= up * up;
            }
            lowest *= up;
        }
        return values[0];
    }

    /** The least that a balance falls to in 1,000 random steps. */
    private static double ruinOf(long seed) {
        int state = Long.hashCode(seed) | 1;
        float balance = 1;
        float least = 1;
        for (int step = 0; step < 1000; step++) {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
            balance *= 1 + state * 1e-11f;
            least = Math.min(least, balance);
        }
        return least;
    }

    /** Two hidden layers of 32. */
    private static final class Network implements Udf {
        private static final long serialVersionUID = 1;
        private static final int WIDTH = 32;
        private final float[] weights = new float[(WIDTH + 2) * WIDTH];

        Network(int seed) {
            Random random = new Random(seed);
            for (int i = 0; i < weights.length; i++) {
                weights[i] = random.nextFloat() - 0.5f;
            }
        }

        @Override
        public Double call(Double x) {
            float[] hidden = new float[WIDTH];
            for (int i = 0; i < WIDTH; i++) {
                hidden[i] = Math.max(weights[i] * x.floatValue() + 0.1f, 0);
            }
            float out = 0;
            for (int i = 0; i < WIDTH; i++) {
                float sum = 0;
                for (int k = 0; k < WIDTH; k++) {
                    sum += weights[(i + 2) * WIDTH + k] * hidden[k];
                }
                out += weights[WIDTH + i] * Math.max(sum, 0);
            }
            return (double) out;
        }
    }

    /** Neighbouring rows take very different times. */
    private static double escapeTime(double real, double imaginary) {
        double x = 0;
        double y = 0;
        int steps = 0;
        for (; steps < 1000 && x * x + y * y <= 4; steps++) {
            double next = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = next;
        }
        return steps;
    }

    private static double anomalyOf(double mean, double eccentricity) {
        double anomaly = Math.PI;
        for (int step = 0; step < 10; step++) {
            anomaly -= (anomaly - eccentricity * StrictMath.sin(anomaly) - mean)
                    / (1 - eccentricity * StrictMath.cos(anomaly));
        }
        return anomaly;
    }

    private static final class Quantiles implements Udf {
        private static final long serialVersionUID = 1;
        private final double[] bounds;

        Quantiles(int seed) {
            bounds = new Random(seed).doubles(1000).sorted().toArray();
        }

        @Override
        public Double call(Double x) {
            return (double) Arrays.binarySearch(bounds, x);
        }
    }

    private static double digitSum(int number) {
        int sum = 0;
        for (int rest = number; rest > 0; rest /= 10) {
            sum += rest % 10;
        }
        return sum;
    }
}
