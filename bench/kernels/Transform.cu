extern "C" __global__ void peer(const float *input, float *output, int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items)
    output[i] = 2.0f + sinf(input[i]);
}
