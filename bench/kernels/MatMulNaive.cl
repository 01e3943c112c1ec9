__kernel void peer(int m, int n, int k, ARRAY(const float, a),
                   ARRAY(const float, b), ARRAY(float, c)) {
  int row = get_global_id(0);
  int column = get_global_id(1);
  if (row < m && column < n) {
    float sum = 0;
    for (int i = 0; i < k; i++)
      sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
  }
}
