__kernel void peer(int width, int height, float alpha,
                   ARRAY(const float, current), ARRAY(float, next)) {
  int x = get_global_id(0);
  int y = get_global_id(1);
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
