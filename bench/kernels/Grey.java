// Turns pixels of three bytes into grey ones.
import generator.Problem;
import jtg.api.GPU;

public final class Grey {
    @jtg.api.annotations.GPU
    public static void kernel(byte[] rgb, byte[] grey) {
        int i = GPU.get_global_id(0);
        grey[i] = (byte) ((77 * (rgb[3 * i] & 255) + 150 * (rgb[3 * i + 1] & 255) + 29 * (rgb[3 * i + 2] & 255)) >> 8);
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 26, 1 << 24, 1 << 14);
        p.grid(n).moves(4.0 * n).arguments(p.randomBytes(3 * n), p.randomBytes(n));
    }
}
