// Times with CUB what `streams.Main buffers` times with jtg, in the same way:
// from the call until the host has the result, as the median of 11.
//
//   nvcc -O3 -arch=native Cub.cu -o cub && ./cub

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include <cub/cub.cuh>

__global__ void fill(int *values) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned hash = (i ^ i >> 16) * 0x45d9f3b;
  hash = (hash ^ hash >> 16) * 0x45d9f3b;
  values[i] = hash ^ hash >> 16;
}

struct IsPositive {
  __device__ bool operator()(int value) const { return value > 0; }
};

int main() {
  constexpr int count = 1 << 28;
  constexpr size_t bytes = sizeof(int) * count;
  int *x, *y, *z, *result;
  void *scratch;
  for (int **array : {&x, &y, &z, &result})
    cudaMalloc(array, bytes);
  cudaMalloc(&scratch, bytes);
  fill<<<count / 256, 256>>>(x);

  auto row = [&](const char *what, int length, auto work) {
    std::vector<double> samples;
    for (int run = -5; run < 11; ++run) {
      cudaMemcpy(y, x, bytes, cudaMemcpyDeviceToDevice);
      cudaDeviceSynchronize();
      size_t room = bytes;
      auto start = std::chrono::steady_clock::now();
      work(room);
      cudaDeviceSynchronize();
      std::chrono::duration<double, std::micro> took =
          std::chrono::steady_clock::now() - start;
      if (run >= 0)
        samples.push_back(took.count());
    }
    std::sort(samples.begin(), samples.end());
    std::printf("| %s | %d | %.0f |\n", what, length, samples[5]);
  };
  int onHost = 0;
  auto readResult = [&] {
    cudaMemcpy(&onHost, result, sizeof onHost, cudaMemcpyDeviceToHost);
  };
  std::printf("| Work | Ints | CUB, us |\n|-|-:|-:|\n");
  row("copy", count,
      [&](size_t) { cudaMemcpy(y, x, bytes, cudaMemcpyDeviceToDevice); });
  row("sum", count, [&](size_t room) {
    cub::DeviceReduce::Sum(scratch, room, x, result, count);
    readResult();
  });
  row("scan", count, [&](size_t room) {
    cub::DeviceScan::InclusiveSum(scratch, room, y, y, count);
  });
  row("filter", count, [&](size_t room) {
    cub::DeviceSelect::If(scratch, room, x, z, result, count, IsPositive());
    readResult();
  });
  row("sort", count / 4, [&](size_t room) {
    cub::DoubleBuffer<int> keys(y, z);
    cub::DeviceRadixSort::SortKeys(scratch, room, keys, count / 4);
  });
  return cudaGetLastError() != cudaSuccess;
}
