import jtg.api.GPU;
import jtg.api.annotations.GPUTest;

/** A kernel for each of the plug-ins' rules. */
final class Digits {
    private Digits() {}

    @jtg.api.annotations.GPU
    @GPUTest(id = "signs", inputs = "digits.json", expectedOutputs = "digits-expected.json")
    static void last(int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = data[i] % 10 * -1;
    }

    @jtg.api.annotations.GPU
    static void scale(float[] data) {
        int i = GPU.get_global_id(0);
        float half = data[i] * 0.5f;
        if (i > 1) {
            data[i] = (float) (half * 0.1);
        }
    }
}
