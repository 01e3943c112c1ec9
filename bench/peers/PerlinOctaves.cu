TABLE int gradients[12][3] = {{0, 1, 1}, {0, 1, -1}, {0, -1, 1}, {0, -1, -1},
                              {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1},
                              {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}};

// What the Java's shuffledBytes gives.
TABLE byte permutation[256] = {
    -15,  97,   -127, -74,  42,   9,    41,   55,   -96,  52,   -42, -6,   -106,
    -104, -55,  -11,  -64,  75,   -79,  95,   35,   -97,  74,   -32, 126,  68,
    -39,  -110, -60,  117,  -29,  57,   -109, -105, 88,   113,  -75, -14,  111,
    72,   -33,  91,   43,   49,   94,   -111, 6,    7,    37,   63,  -45,  -107,
    -122, -48,  14,   -114, 27,   69,   56,   40,   103,  -83,  62,  45,   -71,
    -40,  115,  46,   44,   65,   118,  -8,   -54,  -62,  28,   -99, 11,   -49,
    -108, 39,   33,   22,   -9,   -81,  16,   -91,  -12,  -37,  -52, -95,  -115,
    90,   114,  -69,  123,  -27,  -126, 106,  -36,  -53,  12,   23,  79,   -35,
    -98,  -30,  -93,  -28,  107,  -100, -10,  109,  -85,  -86,  2,   119,  -61,
    -3,   73,   18,   81,   -112, 10,   25,   54,   82,   -128, -56, 51,   -38,
    26,   100,  47,   15,   -72,  -21,  5,    67,   99,   -23,  -65, -89,  58,
    -67,  -102, -25,  -13,  -118, -124, -80,  -66,  0,    -120, 3,   20,   -1,
    -73,  -92,  13,   105,  77,   -19,  29,   -31,  -76,  48,   34,  96,   50,
    -88,  19,   71,   -44,  98,   -63,  -116, -101, 32,   64,   101, -51,  31,
    87,   110,  127,  -5,   -57,  66,   -123, -70,  -82,  -41,  -26, 89,   -43,
    -78,  116,  -22,  -46,  83,   60,   -18,  121,  104,  124,  122, -17,  8,
    -47,  102,  -113, 24,   120,  -34,  -94,  4,    -58,  76,   -16, -125, -90,
    80,   -20,  112,  36,   -50,  61,   1,    -119, -121, -68,  21,  -84,  -77,
    78,   -59,  -2,   30,   -117, -103, 84,   93,   125,  108,  -7,  59,   -24,
    86,   17,   -87,  53,   -4,   92,   85,   38,   70};

HELPER int permute(int index) { return permutation[index & 0xFF] & 0xFF; }

HELPER double corner(int cellX, int cellY, int cellZ, double dx, double dy,
                     double dz) {
  IN_TABLE int *g =
      gradients[permute(permute(permute(cellX) + cellY) + cellZ) % 12];
  return g[0] * dx + g[1] * dy + g[2] * dz;
}

HELPER double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

HELPER double blend(double t, double from, double to) {
  return from + t * (to - from);
}

HELPER double wrap(double value) {
  const double period = 1 << 25;
  return value - (long)floor(value / period + 0.5) * period;
}

HELPER double noise(double x, double y, double z) {
  int cx = (int)floor(x);
  int cy = (int)floor(y);
  int cz = (int)floor(z);
  x -= cx;
  y -= cy;
  z -= cz;
  double u = fade(x);
  double v = fade(y);
  double near = blend(v,
                      blend(u, corner(cx, cy, cz, x, y, z),
                            corner(cx + 1, cy, cz, x - 1, y, z)),
                      blend(u, corner(cx, cy + 1, cz, x, y - 1, z),
                            corner(cx + 1, cy + 1, cz, x - 1, y - 1, z)));
  double far =
      blend(v,
            blend(u, corner(cx, cy, cz + 1, x, y, z - 1),
                  corner(cx + 1, cy, cz + 1, x - 1, y, z - 1)),
            blend(u, corner(cx, cy + 1, cz + 1, x, y - 1, z - 1),
                  corner(cx + 1, cy + 1, cz + 1, x - 1, y - 1, z - 1)));
  return blend(fade(z), near, far);
}

KERNEL void peer(int originX, int originZ, int sizeX, int sizeY, int sizeZ,
                 double baseFrequency, int octaves,
                 ARRAY(const double, amplitudes), ARRAY(const double, offsets),
                 ARRAY(double, density)) {
  int x = GPU_get_global_id(0);
  int y = GPU_get_global_id(1);
  int z = GPU_get_global_id(2);
  if (x >= sizeX || y >= sizeY || z >= sizeZ)
    return;
  double sum = 0;
  double frequency = baseFrequency;
  double weight = 0.5;
  for (int octave = 0; octave < octaves;
       octave++, frequency *= 2, weight /= 2) {
    if (amplitudes[octave] == 0)
      continue;
    sum += amplitudes[octave] * weight *
           noise(wrap((originX + x) * frequency) + offsets[3 * octave],
                 wrap(y * frequency) + offsets[3 * octave + 1],
                 wrap((originZ + z) * frequency) + offsets[3 * octave + 2]);
  }
  density[(z * sizeY + y) * sizeX + x] = sum;
}
