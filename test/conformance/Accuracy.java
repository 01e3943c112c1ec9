import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPUOptimize;

/**
 * The kernels that the ulp table measures. {@code function} is a place in Transcendental. A wide
 * entry point would give the drivers four copies of the library to compile.
 */
public final class Accuracy {
    @GPUOptimize(vectorization = "avoid")
    @jtg.api.annotations.GPU
    public static void floats(
            int function, @GPUGlobal float[] xs, @GPUGlobal float[] ys, @GPUGlobal float[] out) {
        int i = GPU.get_global_id(0);
        float x = xs[i];
        float y = ys[i];
        out[i] = switch (function) {
            case 0 -> GPU.sin(x);
            case 1 -> GPU.cos(x);
            case 2 -> GPU.tan(x);
            case 3 -> GPU.asin(x);
            case 4 -> GPU.acos(x);
            case 5 -> GPU.atan(x);
            case 6 -> GPU.atan2(x, y);
            case 7 -> GPU.sinh(x);
            case 8 -> GPU.cosh(x);
            case 9 -> GPU.tanh(x);
            case 10 -> GPU.exp(x);
            case 11 -> GPU.exp2(x);
            case 12 -> GPU.expm1(x);
            case 13 -> GPU.log(x);
            case 14 -> GPU.log2(x);
            case 15 -> GPU.log10(x);
            case 16 -> GPU.log1p(x);
            case 17 -> GPU.pow(x, y);
            case 18 -> GPU.cbrt(x);
            default -> GPU.hypot(x, y);
        };
    }

    @GPUOptimize(vectorization = "avoid")
    @jtg.api.annotations.GPU
    public static void doubles(
            int function, @GPUGlobal double[] xs, @GPUGlobal double[] ys, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        double x = xs[i];
        double y = ys[i];
        out[i] = switch (function) {
            case 0 -> Math.sin(x);
            case 1 -> Math.cos(x);
            case 2 -> Math.tan(x);
            case 3 -> Math.asin(x);
            case 4 -> Math.acos(x);
            case 5 -> Math.atan(x);
            case 6 -> Math.atan2(x, y);
            case 7 -> Math.sinh(x);
            case 8 -> Math.cosh(x);
            case 9 -> Math.tanh(x);
            case 10 -> Math.exp(x);
            case 11 -> GPU.exp2(x);
            case 12 -> Math.expm1(x);
            case 13 -> Math.log(x);
            case 14 -> GPU.log2(x);
            case 15 -> Math.log10(x);
            case 16 -> Math.log1p(x);
            case 17 -> Math.pow(x, y);
            case 18 -> Math.cbrt(x);
            default -> Math.hypot(x, y);
        };
    }

    /** The rest of StrictMath is the same code as Math's. */
    @GPUOptimize(vectorization = "avoid")
    @jtg.api.annotations.GPU
    public static void strict(
            int function, @GPUGlobal double[] xs, @GPUGlobal double[] ys, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        double x = xs[i];
        double y = ys[i];
        out[i] = switch (function) {
            case 0 -> StrictMath.sin(x);
            case 1 -> StrictMath.cos(x);
            case 2 -> StrictMath.tan(x);
            case 3 -> StrictMath.asin(x);
            case 4 -> StrictMath.acos(x);
            case 5 -> StrictMath.atan(x);
            case 6 -> StrictMath.atan2(x, y);
            case 7 -> StrictMath.sinh(x);
            case 8 -> StrictMath.cosh(x);
            case 9 -> StrictMath.tanh(x);
            case 10 -> StrictMath.exp(x);
            case 13 -> StrictMath.log(x);
            case 15 -> StrictMath.log10(x);
            case 16 -> StrictMath.log1p(x);
            case 17 -> StrictMath.pow(x, y);
            default -> StrictMath.hypot(x, y);
        };
    }
}
