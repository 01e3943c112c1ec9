static float elementOrZero(__global const float *matrix, int rows, int columns,
                           int row, int column) {
  return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

__kernel void peer(int m, int n, int k, ARRAY(const float, a),
                   ARRAY(const float, b), ARRAY(float, c), __local float *tileA,
                   __local float *tileB) {
  int tile = get_local_size(0);
  int tx = get_local_id(0);
  int ty = get_local_id(1);
  int column = get_global_id(0);
  int row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    tileA[ty * tile + tx] = elementOrZero(a, m, k, row, start + tx);
    tileB[ty * tile + tx] = elementOrZero(b, k, n, start + ty, column);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < tile; i++)
      sum += tileA[ty * tile + i] * tileB[i * tile + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && column < n)
    c[row * n + column] = sum;
}
