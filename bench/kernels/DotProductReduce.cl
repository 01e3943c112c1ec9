__kernel void peer(int n, ARRAY(const float, x), ARRAY(const float, y),
                   ARRAY(float, partials), __local float *scratch) {
  float sum = 0;
  float lost = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    float term = x[i] * y[i] - lost;
    float total = sum + term;
    lost = (total - sum) - term;
    sum = total;
  }
  int lane = get_local_id(0);
  scratch[lane] = sum;
  for (int stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < stride)
      scratch[lane] += scratch[lane + stride];
  }
  if (lane == 0)
    partials[get_group_id(0)] = scratch[0];
}
