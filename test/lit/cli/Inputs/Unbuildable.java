import jtg.api.annotations.CCode;
import jtg.api.annotations.GPU;

/** Raw code that jtg accepts, and no driver does. */
public final class Unbuildable {
    private Unbuildable() {}

    @CCode(code = "return no_such_name;")
    static native int broken();

    @GPU
    public static void fill(int[] out) {
        out[0] = broken();
    }
}
