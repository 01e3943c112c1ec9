// Square convolution of an 8-bit grey image with clamped edges; these weights sharpen it.
// The odd width makes rows start in the middle of a 32-bit word.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ConvolveBytes {
    private static int clamp(int value, int low, int high) {
        return Math.max(low, Math.min(high, value));
    }

    private static int pixel(byte[] image, int width, int height, int x, int y) {
        return Byte.toUnsignedInt(image[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)]);
    }

    @Launch(global = {40, 24}, args = """
            width = 37; height = 23; radius = 2;
            weights = [0, -1, -1, -1, 0, -1, 1, 2, 1, -1, -1, 2, 20, 3, -1, -1, 1, 2, 1, -2, 0, -1,
                -1, -1, 0];
            divisor = 20; source = random 851 -128 128; target = zeros 851""")
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, int radius, @GPUConstant short[] weights, int divisor,
                              @GPUGlobal byte[] source, @GPUGlobal byte[] target) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x >= width || y >= height) {
            return;
        }
        int sum = 0;
        int tap = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                sum += weights[tap++] * pixel(source, width, height, x + dx, y + dy);
            }
        }
        target[y * width + x] = (byte) clamp(Math.floorDiv(sum + divisor / 2, divisor), 0, 255);
    }
}
