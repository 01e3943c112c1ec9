__kernel void peer(float a, ARRAY(const float, x), ARRAY(float, y), int items) {
  int i = get_global_id(0);
  if (i < items)
    y[i] = a * x[i] + y[i];
}
