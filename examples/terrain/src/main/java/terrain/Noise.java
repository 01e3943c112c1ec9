package terrain;

import java.util.Random;

/** Gradient noise: a random slope at each corner of a cell, blended smoothly. */
final class Noise implements Field {
    private final int[] shuffle = new int[256];

    Noise(Random random) {
        for (int i = 0; i < shuffle.length; i++) {
            int other = random.nextInt(i + 1);
            shuffle[i] = shuffle[other];
            shuffle[other] = i;
        }
    }

    @Override
    public float at(float x, float y) {
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        float u = x - left;
        float v = y - top;
        float upper = blend(slope(left, top, u, v), slope(left + 1, top, u - 1, v), u);
        float lower = blend(slope(left, top + 1, u, v - 1), slope(left + 1, top + 1, u - 1, v - 1), u);
        return blend(upper, lower, v);
    }

    private float slope(int cornerX, int cornerY, float u, float v) {
        int hash = shuffle[(shuffle[cornerX & 255] + cornerY) & 255];
        return ((hash & 15) - 7.5f) / 7.5f * u + ((hash >> 4) - 7.5f) / 7.5f * v;
    }

    private static float blend(float from, float to, float t) {
        return from + t * t * t * (t * (t * 6 - 15) + 10) * (to - from);
    }
}
