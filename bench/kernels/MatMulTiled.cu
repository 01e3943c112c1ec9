// A local array arrives as its offset in here.
extern __shared__ char shared[];

static __device__ float elementOrZero(const float *matrix, int rows,
                                      int columns, int row, int column) {
  return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

extern "C" __global__ void peer(int m, int n, int k, const float *a,
                                const float *b, float *c, int tileAOffset,
                                int tileBOffset) {
  float *tileA = (float *)(shared + tileAOffset);
  float *tileB = (float *)(shared + tileBOffset);
  int tile = blockDim.x;
  int tx = threadIdx.x;
  int ty = threadIdx.y;
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    tileA[ty * tile + tx] = elementOrZero(a, m, k, row, start + tx);
    tileB[ty * tile + tx] = elementOrZero(b, k, n, start + ty, column);
    __syncthreads();
    for (int i = 0; i < tile; i++)
      sum += tileA[ty * tile + i] * tileB[i * tile + tx];
    __syncthreads();
  }
  if (row < m && column < n)
    c[row * n + column] = sum;
}
