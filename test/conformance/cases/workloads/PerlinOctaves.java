// Terrain density of one chunk: several octaves of 3-D gradient noise in double precision.
// The chunk lies across x = 0 and so far along negative z that the high octaves wrap.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class PerlinOctaves {
    private static final double PERIOD = 1 << 25;

    private static final int[][] GRADIENTS = {
        {0, 1, 1}, {0, 1, -1}, {0, -1, 1}, {0, -1, -1},
        {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1},
        {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0},
    };

    private static final byte[] PERMUTATION = shuffledBytes(20240229L);

    private static byte[] shuffledBytes(long seed) {
        byte[] table = new byte[256];
        for (int i = 0; i < table.length; i++) {
            table[i] = (byte) i;
        }
        for (int i = table.length - 1; i > 0; i--) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            int j = (int) ((seed >>> 33) % (i + 1));
            byte held = table[i];
            table[i] = table[j];
            table[j] = held;
        }
        return table;
    }

    private static int permute(int index) {
        return PERMUTATION[index & 0xFF] & 0xFF;
    }

    private static double corner(int cellX, int cellY, int cellZ, double dx, double dy, double dz) {
        int[] g = GRADIENTS[permute(permute(permute(cellX) + cellY) + cellZ) % GRADIENTS.length];
        return g[0] * dx + g[1] * dy + g[2] * dz;
    }

    private static double fade(double t) {
        return t * t * t * (t * (t * 6 - 15) + 10);
    }

    private static double lerp(double t, double from, double to) {
        return from + t * (to - from);
    }

    /** Keeps far coordinates small enough to have a useful fraction. */
    private static double wrap(double value) {
        return value - Math.round(value / PERIOD) * PERIOD;
    }

    private static double noise(double x, double y, double z) {
        int cx = (int) Math.floor(x);
        int cy = (int) Math.floor(y);
        int cz = (int) Math.floor(z);
        x -= cx;
        y -= cy;
        z -= cz;
        double u = fade(x);
        double v = fade(y);
        double near = lerp(v,
                lerp(u, corner(cx, cy, cz, x, y, z), corner(cx + 1, cy, cz, x - 1, y, z)),
                lerp(u, corner(cx, cy + 1, cz, x, y - 1, z), corner(cx + 1, cy + 1, cz, x - 1, y - 1, z)));
        double far = lerp(v,
                lerp(u, corner(cx, cy, cz + 1, x, y, z - 1), corner(cx + 1, cy, cz + 1, x - 1, y, z - 1)),
                lerp(u, corner(cx, cy + 1, cz + 1, x, y - 1, z - 1),
                        corner(cx + 1, cy + 1, cz + 1, x - 1, y - 1, z - 1)));
        return lerp(fade(z), near, far);
    }

    @Launch(global = {8, 8, 8}, args = """
            originX = -4; originZ = -29999003; sizeX = 8; sizeY = 8; sizeZ = 7;
            baseFrequency = 0.0437; octaves = 6; amplitudes = [1.0, 1.0, 0.0, 2.0, 1.0, 0.5];
            offsets = random 18 0 256; density = zeros 448""")
    @jtg.api.annotations.GPU
    public static void kernel(int originX, int originZ, int sizeX, int sizeY, int sizeZ,
                              double baseFrequency, int octaves, @GPUConstant double[] amplitudes,
                              @GPUConstant double[] offsets, @GPUGlobal double[] density) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int z = GPU.get_global_id(2);
        if (x >= sizeX || y >= sizeY || z >= sizeZ) {
            return;
        }
        double sum = 0;
        double frequency = baseFrequency;
        double weight = 0.5;
        for (int octave = 0; octave < octaves; octave++, frequency *= 2, weight /= 2) {
            if (amplitudes[octave] == 0) {
                continue;
            }
            sum += amplitudes[octave] * weight * noise(
                    wrap((originX + x) * frequency) + offsets[3 * octave],
                    wrap(y * frequency) + offsets[3 * octave + 1],
                    wrap((originZ + z) * frequency) + offsets[3 * octave + 2]);
        }
        density[(z * sizeY + y) * sizeX + x] = sum;
    }
}
