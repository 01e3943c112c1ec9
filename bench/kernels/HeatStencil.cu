extern "C" __global__ void peer(int width, int height, float alpha,
                                const float *current, float *next) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  int i = y * width + x;
  bool border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
  float change =
      border ? 0
             : alpha * (current[i - 1] + current[i + 1] + current[i - width] +
                        current[i + width] - 4 * current[i]);
  next[i] = current[i] + change;
}
