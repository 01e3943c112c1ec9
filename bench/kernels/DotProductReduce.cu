// A local array arrives as its offset in here.
extern __shared__ char shared[];

extern "C" __global__ void peer(int n, const float *x, const float *y,
                                float *partials, int scratchOffset) {
  float *scratch = (float *)(shared + scratchOffset);
  float sum = 0;
  float lost = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x) {
    float term = x[i] * y[i] - lost;
    float total = sum + term;
    lost = (total - sum) - term;
    sum = total;
  }
  int lane = threadIdx.x;
  scratch[lane] = sum;
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    __syncthreads();
    if (lane < stride)
      scratch[lane] += scratch[lane + stride];
  }
  if (lane == 0)
    partials[blockIdx.x] = scratch[0];
}
