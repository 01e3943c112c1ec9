extern "C" __global__ void peer(int rows, const int *rowStart,
                                const int *columns, const double *values,
                                const double *x, double *y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  y[row] = 0;
  for (int entry = rowStart[row]; entry < rowStart[row + 1]; entry++)
    y[row] += values[entry] * x[columns[entry]];
}
