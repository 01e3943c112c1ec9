__kernel void peer(ARRAY(const float, input), ARRAY(float, output), int items) {
  int i = get_global_id(0);
  if (i < items)
    output[i] = 2.0f + sin(input[i]);
}
