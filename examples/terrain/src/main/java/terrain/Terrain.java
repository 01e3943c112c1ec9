package terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A shaded map of a tree of fields. The seed decides both the tree's shape and its numbers. */
final class Terrain {
    private static final int OCTAVES = 7;
    private static final float SEA_LEVEL = -0.04f;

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

    private final Field heights;

    Terrain(long seed) {
        Random random = new Random(seed);
        List<Field> octaves = new ArrayList<>();
        for (int octave = 0; octave < OCTAVES; octave++) {
            octaves.add(new Field.Octave(grow(random), 1 << octave));
        }
        heights = new Field.Sum(octaves);
    }

    private static Field grow(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> new Field.Ridges(grow(random), 0.1f + 0.2f * random.nextFloat());
            case 1 -> new Field.Warp(grow(random), new Noise(random), random.nextFloat());
            default -> new Noise(random);
        };
    }

    int pixel(int column, int row, int size) {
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

    private float height(float x, float y) {
        return 0.6f * heights.at(x, y);
    }
}
