import java.util.function.IntUnaryOperator;
import jtg.api.GPU;

/** Java 8 that later releases compile differently. It turns {0, 1, 2} into {42, -41, 84}. */
final class Releases {
    private enum Action { KEEP, NEGATE, DOUBLE }

    private final int base = Integer.valueOf(40);

    private Releases() {}

    private final class Inner {
        private int plus(int amount) {
            IntUnaryOperator add = x -> base + x;
            return add.applyAsInt(amount);
        }
    }

    @jtg.api.annotations.GPU
    static void run(int[] data) {
        int i = GPU.get_global_id(0);
        Inner inner = new Releases().new Inner();
        switch (Action.values()[data[i]]) {
            case KEEP:
                data[i] = inner.plus(2);
                break;
            case NEGATE:
                data[i] = -inner.plus(i);
                break;
            default:
                data[i] = 2 * inner.plus(i);
        }
    }
}
