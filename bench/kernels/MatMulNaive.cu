extern "C" __global__ void peer(int m, int n, int k, const float *a,
                                const float *b, float *c) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < m && column < n) {
    float sum = 0;
    for (int i = 0; i < k; i++)
      sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
  }
}
