import jtg.api.GPU;
import jtg.api.images.Image2DReadOnly;
import jtg.api.images.Image2DWriteOnly;
import jtg.api.images.Sampler;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;

public class Picture {
    static final Sampler SMOOTH = new Sampler(Sampler.Filter.LINEAR, Sampler.Addressing.MIRRORED_REPEAT, false);

    /** Fills {@code to}, whatever its size, with {@code from} under a Gaussian of {@code sigma} texels. */
    @jtg.api.annotations.GPU
    public static void blurAndResize(Image2DReadOnly from, Image2DWriteOnly to, float sigma) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        float u = (x + 0.5f) * from.width() / to.width();
        float v = (y + 0.5f) * from.height() / to.height();
        int radius = (int) (3 * sigma);
        Float4 sum = new Float4();
        float weights = 0;
        for (int down = -radius; down <= radius; down++) {
            for (int across = -radius; across <= radius; across++) {
                float weight = radius == 0 ? 1 : GPU.exp(-(across * across + down * down) / (2 * sigma * sigma));
                Float4 texel = GPU.read_imagef(from, SMOOTH, new Float2(u + across, v + down));
                sum = sum.add(texel.mul(new Float4(weight)));
                weights += weight;
            }
        }
        GPU.write_imagef(to, new Int2(x, y), sum.div(new Float4(weights)));
    }

    /** Paints the Mandelbrot set, to have something to blur. */
    @jtg.api.annotations.GPU
    public static void paint(Image2DWriteOnly to) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        float startRe = 3f * x / to.width() - 2.1f;
        float startIm = 2.25f * y / to.height() - 1.125f;
        float re = 0;
        float im = 0;
        int iterations = 0;
        for (; iterations < 24 && re * re + im * im < 4; iterations++) {
            float next = re * re - im * im + startRe;
            im = 2 * re * im + startIm;
            re = next;
        }
        float heat = iterations % 24 / 8f;
        GPU.write_imagef(to, new Int2(x, y), new Float4(heat - 0.3f, heat * heat / 3, heat % 1, 1));
    }
}
