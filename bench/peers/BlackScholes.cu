TABLE float tail[5] = {1.330274429f, -1.821255978f, 1.781477937f, -0.356563782f,
                       0.319381530f};

HELPER float normalCdf(float x) {
  float t = 1 / (1 + 0.2316419f * fabs(x));
  float polynomial = 0;
  for (int i = 0; i < 5; i++)
    polynomial = (polynomial + tail[i]) * t;
  float rest = 0.3989422804f * (float)exp((double)(-x * x / 2)) * polynomial;
  return x < 0 ? rest : 1 - rest;
}

KERNEL void peer(int options, float rate, ARRAY(const float, spot),
                 ARRAY(const float, strike), ARRAY(const float, years),
                 ARRAY(const float, volatility), ARRAY(float, call),
                 ARRAY(float, put)) {
  int i = GPU_get_global_id(0);
  if (i >= options)
    return;
  float sigma = volatility[i];
  float spread = sigma * (float)sqrt((double)years[i]);
  float d1 = ((float)log((double)(spot[i] / strike[i])) +
              (rate + sigma * sigma / 2) * years[i]) /
             spread;
  float d2 = d1 - spread;
  float discounted = strike[i] * (float)exp((double)(-rate * years[i]));
  call[i] = spot[i] * normalCdf(d1) - discounted * normalCdf(d2);
  put[i] = discounted * normalCdf(-d2) - spot[i] * normalCdf(-d1);
}
