import java.util.function.DoubleBinaryOperator;
import jtg.api.annotations.GPU;

/** What {@code jtg-bench --math} times. Functions.cu is the peer of each kernel. */
public final class Functions {
    /** So many calls for each element leave memory out of the time. */
    private static void sum(int iterations, double[] xs, double[] ys, double[] out, DoubleBinaryOperator function) {
        int i = jtg.api.GPU.get_global_id(0);
        double x = xs[i];
        double y = ys[i];
        double sum = 0;
        for (int iteration = 0; iteration < iterations; iteration++) {
            sum += function.applyAsDouble(x, y);
            x += 0x1p-20;
            y += 0x1p-20;
        }
        out[i] = sum;
    }

    @GPU
    static void sin(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.sin(x));
    }

    @GPU
    static void cos(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.cos(x));
    }

    @GPU
    static void tan(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.tan(x));
    }

    @GPU
    static void exp(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.exp(x));
    }

    @GPU
    static void log(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.log(x));
    }

    @GPU
    static void log10(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.log10(x));
    }

    @GPU
    static void pow(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, Math::pow);
    }

    @GPU
    static void tanh(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.tanh(x));
    }

    @GPU
    static void atan(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.atan(x));
    }

    @GPU
    static void atan2(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, Math::atan2);
    }

    @GPU
    static void asin(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.asin(x));
    }

    @GPU
    static void acos(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.acos(x));
    }

    @GPU
    static void hypot(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, Math::hypot);
    }

    @GPU
    static void cbrt(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.cbrt(x));
    }

    @GPU
    static void expm1(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.expm1(x));
    }

    @GPU
    static void log1p(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.log1p(x));
    }

    @GPU
    static void sinh(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.sinh(x));
    }

    @GPU
    static void cosh(int iterations, double[] xs, double[] ys, double[] out) {
        sum(iterations, xs, ys, out, (x, y) -> Math.cosh(x));
    }
}
