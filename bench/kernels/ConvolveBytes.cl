static int clampInt(int value, int low, int high) {
  return max(low, min(high, value));
}

static int floorDiv(int x, int y) {
  return x / y - (x % y != 0 && (x ^ y) < 0);
}

static int pixel(__global const char *image, int width, int height, int x,
                 int y) {
  return image[clampInt(y, 0, height - 1) * width + clampInt(x, 0, width - 1)] &
         0xFF;
}

__kernel void peer(int width, int height, int radius,
                   ARRAY(const short, weights), int divisor,
                   ARRAY(const char, source), ARRAY(char, target)) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  int sum = 0;
  int tap = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      sum += weights[tap++] * pixel(source, width, height, x + dx, y + dy);
  target[y * width + x] =
      (char)clampInt(floorDiv(sum + divisor / 2, divisor), 0, 255);
}
