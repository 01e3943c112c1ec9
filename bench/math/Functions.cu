// jtg-bench defines CALL as one function of x and y.
extern "C" __global__ void peer(int iterations, const double *xs,
                                const double *ys, double *out, int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= items)
    return;
  double x = xs[i];
  double y = ys[i];
  double sum = 0;
  for (int iteration = 0; iteration < iterations; iteration++) {
    sum += CALL;
    x += 0x1p-20;
    y += 0x1p-20;
  }
  out[i] = sum;
}
