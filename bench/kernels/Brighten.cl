__kernel void peer(int gain, ARRAY(const char, pixels), ARRAY(char, brighter),
                   int items) {
  int i = get_global_id(0);
  if (i < items)
    brighter[i] = (char)min(255, (pixels[i] & 0xFF) * gain >> 8);
}
