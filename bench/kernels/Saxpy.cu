extern "C" __global__ void peer(float a, const float *x, float *y, int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items)
    y[i] = a * x[i] + y[i];
}
