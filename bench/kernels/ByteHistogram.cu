extern "C" __global__ void peer(const signed char *data, int *counts,
                                int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items)
    atomicAdd(&counts[data[i] & 0xFF], 1);
}
