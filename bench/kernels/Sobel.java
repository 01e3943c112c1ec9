// Finds the edges in an image of bytes, whose border is clamped.
import generator.Problem;
import jtg.api.GPU;

public final class Sobel {
    @jtg.api.annotations.GPU
    public static void kernel(int w, int h, byte[] image, byte[] edges) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x < w && y < h) {
            int left = x > 0 ? x - 1 : 0, right = x < w - 1 ? x + 1 : x;
            int above = (y > 0 ? y - 1 : 0) * w, here = y * w, below = (y < h - 1 ? y + 1 : y) * w;
            int nw = image[above + left] & 0xFF, north = image[above + x] & 0xFF, ne = image[above + right] & 0xFF;
            int west = image[here + left] & 0xFF, east = image[here + right] & 0xFF;
            int sw = image[below + left] & 0xFF, south = image[below + x] & 0xFF, se = image[below + right] & 0xFF;
            int gx = ne + 2 * east + se - nw - 2 * west - sw;
            int gy = sw + 2 * south + se - nw - 2 * north - ne;
            edges[here + x] = (byte) Math.min(255, (Math.abs(gx) + Math.abs(gy)) / 4);
        }
    }

    public static void describe(Problem p) {
        int w = p.size(12000, 3000, 120);
        int h = p.size(9000, 2000, 90);
        p.grid(w, h).testsItsIds().moves(2.0 * w * h).arguments(w, h, p.randomBytes(w * h), p.randomBytes(w * h));
    }
}
