static __device__ int clampInt(int value, int low, int high) {
  return max(low, min(high, value));
}

static __device__ int floorDiv(int x, int y) {
  return x / y - (x % y != 0 && (x ^ y) < 0);
}

static __device__ int pixel(const signed char *image, int width, int height,
                            int x, int y) {
  return image[clampInt(y, 0, height - 1) * width + clampInt(x, 0, width - 1)] &
         0xFF;
}

extern "C" __global__ void peer(int width, int height, int radius,
                                const short *weights, int divisor,
                                const signed char *source,
                                signed char *target) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  int sum = 0;
  int tap = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      sum += weights[tap++] * pixel(source, width, height, x + dx, y + dy);
  target[y * width + x] =
      (signed char)clampInt(floorDiv(sum + divisor / 2, divisor), 0, 255);
}
