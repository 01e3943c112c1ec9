// Draws an RGBA overlay on an RGB frame.
import generator.Problem;
import jtg.api.GPU;

public final class AlphaBlend {
    @jtg.api.annotations.GPU
    public static void kernel(int pixels, byte[] overlay, byte[] frame) {
        int p = GPU.get_global_id(0);
        if (p >= pixels) {
            return;
        }
        int alpha = overlay[p * 4 + 3] & 0xFF;
        if (alpha == 0) {
            return;
        }
        for (int channel = 0; channel < 3; channel++) {
            int over = overlay[p * 4 + channel] & 0xFF;
            int under = frame[p * 3 + channel] & 0xFF;
            frame[p * 3 + channel] = (byte) ((over * alpha + under * (255 - alpha) + 127) / 255);
        }
    }

    public static void describe(Problem p) {
        int pixels = p.size(7680 * 4320, 3840 * 2160, 128 * 72);
        p.grid(pixels).testsItsIds().moves(10.0 * pixels);
        p.arguments(pixels, p.randomBytes(4 * pixels), p.randomBytes(3 * pixels));
    }
}
