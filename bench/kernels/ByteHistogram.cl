__kernel void peer(ARRAY(const char, data), ARRAY(int, counts), int items) {
  int i = get_global_id(0);
  if (i < items)
    atomic_add(&counts[data[i] & 0xFF], 1);
}
