import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

/** Calls through lambdas, interfaces and enums. */
public final class Dispatch {
    private Dispatch() {}

    interface Shape {
        int area();

        default int cost() {
            return 3 * area();
        }
    }

    interface Cheap extends Shape {
        @Override
        default int cost() {
            return Shape.super.cost() - 1;
        }
    }

    record Square(int side) implements Shape {
        @Override
        public int area() {
            return side * side;
        }
    }

    record Strip(int length) implements Shape, Cheap {
        @Override
        public int area() {
            return length;
        }
    }

    enum Operator {
        ADD(1.5f) {
            @Override
            int apply(int x, int y) {
                return x + y;
            }
        },
        SUBTRACT(-2) {
            @Override
            int apply(int x, int y) {
                return x - y;
            }
        },
        FIRST(4), SECOND(8), THIRD(0.25f);

        final float weight;

        Operator(float weight) {
            this.weight = weight;
        }

        int apply(int x, int y) {
            return x * ordinal() ^ y;
        }
    }

    private static final IntUnaryOperator TWICE = x -> 2 * x;
    private static final IntBinaryOperator[] FOLDS = {Math::max, Integer::sum, (x, y) -> x ^ y};

    static IntUnaryOperator compose(IntUnaryOperator first, IntUnaryOperator second) {
        return x -> second.applyAsInt(first.applyAsInt(x));
    }

    static int fold(IntBinaryOperator operator, int... values) {
        int result = 0;
        for (int value : values) {
            result = operator.applyAsInt(result, value);
        }
        return result;
    }

    static void repeat(int times, Runnable action) {
        for (int k = 0; k < times; k++) {
            action.run();
        }
    }

    @Launch(global = 64, args = "in = random 64 -40 40; out = zeros 384")
    @jtg.api.annotations.GPU
    public static void lambdas(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        out[6 * i] = compose(compose(TWICE, x -> x + v), compose(x -> x * in[0], Math::abs)).applyAsInt(i);
        out[6 * i + 1] = fold(FOLDS[Math.floorMod(v, 3)], v, i, 5) + fold(Math::min);

        int[] total = {v};
        repeat(v & 3, () -> total[0] += total[0] + i);
        out[6 * i + 2] = total[0];

        IntToDoubleFunction widened = Math::floor;
        DoubleUnaryOperator half = x -> x / 2;
        out[6 * i + 3] = (int) (4 * half.applyAsDouble(widened.applyAsDouble(v)));

        Function<Integer, Long> boxing = Long::valueOf;
        BiFunction<Integer, Float, Float> scale = (x, by) -> x * by;
        out[6 * i + 4] = (int) (boxing.apply(v) + scale.apply(i, 1.5f));

        IntFunction<Shape> make = v > 0 ? Square::new : Strip::new;
        IntSupplier cost = make.apply(v)::cost;
        out[6 * i + 5] = cost.getAsInt();
    }

    @Launch(global = 64, args = "in = random 64 0 40; out = zeros 256")
    @Launch(global = 4, faults = true, args = "in = [0, 1, -3, 2]; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void enums(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        Operator operator = Operator.values()[v % 5];
        out[4 * i] = operator.apply(v, i) + (int) (8 * operator.weight);
        out[4 * i + 1] = switch (operator) {
            case SECOND -> 20;
            case ADD, THIRD -> operator.compareTo(Operator.FIRST);
            default -> operator == Operator.FIRST ? 7 : 9;
        };
        for (Operator each : Operator.values()) {
            out[4 * i + 2] = each.apply(out[4 * i + 2], each.equals(operator) ? 100 : v);
        }
        Operator state = null;
        for (int k = 0; k < v % 6; k++) {
            state = state == null ? operator : state == Operator.ADD ? Operator.THIRD : Operator.ADD;
        }
        out[4 * i + 3] = state == null ? -1 : state.ordinal();
    }
}
