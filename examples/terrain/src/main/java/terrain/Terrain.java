package terrain;

import java.util.Random;
import jtg.api.GPU;

/** A shaded map of fractal noise. {@link #pixel} is ordinary Java, which the kernel and the JVM share. */
public final class Terrain {
    private static final int OCTAVES = 8;
    private static final float SEA_LEVEL = -0.04f;
    private static final int[] SHUFFLE = shuffle(new Random(2024));

    /** The land up to a height. */
    private enum Ground {
        SAND(-0.02f, 0xd9c98f),
        GRASS(0.10f, 0x6da34d),
        FOREST(0.22f, 0x3d7343),
        ROCK(0.34f, 0x8a8076),
        SNOW(1, 0xf4f6f8);

        final float top;
        final int colour;

        Ground(float top, int colour) {
            this.top = top;
            this.colour = colour;
        }
    }

    private Terrain() {}

    @jtg.api.annotations.GPU
    public static void render(int size, int[] pixels) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        pixels[y * size + x] = pixel(x, y, size);
    }

    static int pixel(int column, int row, int size) {
        float x = 4f * column / size;
        float y = 4f * row / size;
        float height = height(x, y);
        if (height < SEA_LEVEL) {
            return shade(0x2f6f9f, 1 + height * 1.5f);
        }
        float light = 0.85f + 40 * (height - height(x - 0.004f, y - 0.004f));
        for (Ground ground : Ground.values()) {
            if (height < ground.top) {
                return shade(ground.colour, light);
            }
        }
        return shade(Ground.SNOW.colour, light);
    }

    private static int shade(int colour, float light) {
        int shaded = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            shaded |= Math.max(0, Math.min(255, (int) ((colour >> shift & 255) * light))) << shift;
        }
        return shaded;
    }

    private static float height(float x, float y) {
        float sum = 0;
        float scale = 1;
        for (int octave = 0; octave < OCTAVES; octave++) {
            sum += noise(x * scale + 17 * octave, y * scale) / scale;
            scale *= 2;
        }
        return 0.6f * sum;
    }

    /** Gradient noise: a random slope at each corner of a cell, blended smoothly. */
    private static float noise(float x, float y) {
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        float u = x - left;
        float v = y - top;
        float upper = blend(slope(left, top, u, v), slope(left + 1, top, u - 1, v), u);
        float lower = blend(slope(left, top + 1, u, v - 1), slope(left + 1, top + 1, u - 1, v - 1), u);
        return blend(upper, lower, v);
    }

    private static float slope(int cornerX, int cornerY, float u, float v) {
        int hash = SHUFFLE[(SHUFFLE[cornerX & 255] + cornerY) & 255];
        return ((hash & 15) - 7.5f) / 7.5f * u + ((hash >> 4) - 7.5f) / 7.5f * v;
    }

    private static float blend(float from, float to, float t) {
        return from + t * t * t * (t * (t * 6 - 15) + 10) * (to - from);
    }

    private static int[] shuffle(Random random) {
        int[] order = new int[256];
        for (int i = 0; i < order.length; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }
}
