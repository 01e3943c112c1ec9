TABLE unsigned initialState[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372,
                                  0xa54ff53a, 0x510e527f, 0x9b05688c,
                                  0x1f83d9ab, 0x5be0cd19};

TABLE unsigned roundConstants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1,
    0x923f82a4, 0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3,
    0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786,
    0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147,
    0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13,
    0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
    0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a,
    0x5b9cca4f, 0x682e6ff3, 0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208,
    0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

HELPER unsigned rotateRight(unsigned x, int n) {
  return x >> n | x << (32 - n);
}

HELPER unsigned paddedByte(GLOBAL const byte *data, int offset, int length,
                           int paddedLength, int position) {
  if (position < length)
    return data[offset + position] & 0xFF;
  if (position == length)
    return 0x80;
  int fromEnd = paddedLength - 1 - position;
  return fromEnd < 8 ? (unsigned)((long)length * 8 >> 8 * fromEnd) & 0xFF : 0;
}

HELPER void compress(unsigned *state, unsigned *w) {
  for (int t = 16; t < 64; t++) {
    unsigned s0 =
        rotateRight(w[t - 15], 7) ^ rotateRight(w[t - 15], 18) ^ w[t - 15] >> 3;
    unsigned s1 =
        rotateRight(w[t - 2], 17) ^ rotateRight(w[t - 2], 19) ^ w[t - 2] >> 10;
    w[t] = w[t - 16] + s0 + w[t - 7] + s1;
  }
  unsigned a = state[0], b = state[1], c = state[2], d = state[3];
  unsigned e = state[4], f = state[5], g = state[6], h = state[7];
  for (int t = 0; t < 64; t++) {
    unsigned sigmaE =
        rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
    unsigned sigmaA =
        rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
    unsigned first =
        h + sigmaE + ((e & f) ^ (~e & g)) + roundConstants[t] + w[t];
    unsigned second = sigmaA + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = d + first;
    d = c;
    c = b;
    b = a;
    a = first + second;
  }
  unsigned mixed[8] = {a, b, c, d, e, f, g, h};
  for (int i = 0; i < 8; i++)
    state[i] += mixed[i];
}

KERNEL void peer(int messageCount, int messageLength,
                 ARRAY(const byte, messages), ARRAY(int, digests)) {
  int message = GPU_get_global_id(0);
  if (message >= messageCount)
    return;
  int paddedLength = (messageLength + 8) / 64 * 64 + 64;
  unsigned state[8];
  for (int i = 0; i < 8; i++)
    state[i] = initialState[i];
  for (int block = 0; block < paddedLength; block += 64) {
    unsigned w[64] = {0};
    for (int i = 0; i < 64; i++)
      w[i / 4] =
          w[i / 4] << 8 | paddedByte(messages, message * messageLength,
                                     messageLength, paddedLength, block + i);
    compress(state, w);
  }
  for (int i = 0; i < 8; i++)
    digests[message * 8 + i] = state[i];
}
