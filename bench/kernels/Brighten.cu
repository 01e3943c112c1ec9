extern "C" __global__ void peer(int gain, const signed char *pixels,
                                signed char *brighter, int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items)
    brighter[i] = (signed char)min(255, (pixels[i] & 0xFF) * gain >> 8);
}
