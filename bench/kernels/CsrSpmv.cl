__kernel void peer(int rows, ARRAY(const int, rowStart),
                   ARRAY(const int, columns), ARRAY(const double, values),
                   ARRAY(const double, x), ARRAY(double, y)) {
  int row = get_global_id(0);
  if (row >= rows)
    return;
  y[row] = 0;
  for (int entry = rowStart[row]; entry < rowStart[row + 1]; entry++)
    y[row] += values[entry] * x[columns[entry]];
}
