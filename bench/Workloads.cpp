#include "bench/Workloads.h"

#include <random>

namespace jtg::bench {
namespace {

std::mt19937_64 engine{std::random_device()()};

Array floats(std::size_t length, double low = -1, double high = 1) {
  return randomArray<float>(length, low, high);
}

Array doubles(std::size_t length, double low = -1, double high = 1) {
  return randomArray<double>(length, low, high);
}

Array ints(std::size_t length, int end) {
  return randomArray<std::int32_t>(length, 0, end);
}

Problem transform(int n) {
  return {n, {floats(n, -10, 10), floats(n)}, 8.0 * n, true};
}

Problem saxpy(int n) {
  return {n, {2.5F, floats(n), floats(n)}, 12.0 * n, true};
}

Problem brighten(int n) {
  return {n, {384, randomBytes(n), randomBytes(n)}, 2.0 * n, true};
}

Problem heatStencil(int n) {
  return {
      {n, n}, {n, n, 0.2F, floats(n * n, 0, 100), floats(n * n)}, 8.0 * n * n};
}

Problem convolveBytes(int n) {
  return {{n, n},
          {n, n, 2, randomArray<std::int16_t>(25, -2, 6), 40,
           randomBytes(n * n), randomBytes(n * n)}};
}

Problem matMulNaive(int n) {
  return {{n, n}, {n, n, n, floats(n * n), floats(n * n), floats(n * n)}};
}

Problem matMulTiled(int n) {
  Problem problem = matMulNaive(n);
  problem.arguments.resize(8, LocalArray{});
  return problem;
}

void setTile(Problem &problem, int edge) {
  auto n = static_cast<int>(std::get<Scalar>(problem.arguments[0]).bits);
  int padded = (n + edge - 1) / edge * edge;
  problem.grid = Grid(padded, padded).withLocal(edge, edge);
  problem.arguments[6] = problem.arguments[7] =
      LocalArray{static_cast<std::size_t>(edge * edge)};
}

Problem nBodyStep(int n) {
  return {n,
          {n, 0.015625F, floats(n, 0.5, 2), floats(3 * n, -10, 10),
           floats(3 * n), floats(3 * n)}};
}

Problem blackScholes(int n) {
  return {n,
          {n, 0.03F, floats(n, 60, 140), floats(n, 60, 140), floats(n, 0.25, 5),
           floats(n, 0.15, 0.6), floats(n), floats(n)}};
}

Problem perlinOctaves(int n) {
  return {{n, n, n},
          {-4, -29999003, n, n, n, 0.0437, 6, doubles(6, 0.5, 2),
           doubles(18, 0, 256), doubles(n * n * n)}};
}

/// Rows have up to 32 entries, in random columns.
Problem csrSpmv(int n) {
  int entries = 0;
  Array rowStart = arrayOf<std::int32_t>(n + 1, [&](std::size_t row) {
    return entries += row == 0 ? 0 : static_cast<int>(engine() % 33);
  });
  return {n,
          {n, std::move(rowStart), ints(entries, n), doubles(entries),
           doubles(n), doubles(n)}};
}

Problem sha256(int n) {
  constexpr int length = 61;
  return {n, {n, length, randomBytes(n * length), ints(8 * n, INT32_MAX)}};
}

/// A work-item sums 256 products.
Problem dotProductReduce(int n) {
  int items = (n + 255) / 256;
  return {items,
          {n, floats(n, -100, 100), floats(n), floats(items), LocalArray{}},
          8.0 * n};
}

void setReduction(Problem &problem, int edge) {
  problem.grid =
      Grid((problem.grid.global[0] + edge - 1) / edge * edge).withLocal(edge);
  problem.arguments[4] = LocalArray{static_cast<std::size_t>(edge)};
}

Problem byteHistogram(int n) {
  return {n, {randomBytes(n), ints(256, 1000)}, 1.0 * n, true};
}

} // namespace

std::span<const Workload> allWorkloads() {
  static const std::vector<Workload> workloads{
      {"Transform", 1 << 26, 1 << 23, 1 << 14, transform, 1e-6F},
      {"Saxpy", 1 << 26, 1 << 25, 1 << 14, saxpy},
      {"Brighten", 1 << 28, 1 << 27, 1 << 14, brighten},
      {"HeatStencil", 8192, 4096, 128, heatStencil},
      {"ConvolveBytes", 8192, 1024, 64, convolveBytes},
      {"MatMulNaive", 4096, 512, 64, matMulNaive},
      {"MatMulTiled", 2048, 256, 64, matMulTiled, 0, {8, 16, 32}, setTile},
      {"NBodyStep", 1 << 16, 1 << 11, 1 << 7, nBodyStep},
      {"BlackScholes", 1 << 24, 1 << 19, 1 << 10, blackScholes, 2e-4F},
      {"PerlinOctaves", 256, 48, 8, perlinOctaves},
      {"CsrSpmv", 1 << 21, 1 << 19, 1 << 8, csrSpmv},
      {"Sha256", 1 << 22, 1 << 15, 1 << 7, sha256},
      {"DotProductReduce",
       1 << 26,
       1 << 22,
       1 << 16,
       dotProductReduce,
       0,
       {64, 128, 256, 512, 1024},
       setReduction},
      {"ByteHistogram", 1 << 28, 1 << 21, 1 << 14, byteHistogram},
  };
  return workloads;
}

double randomFraction() {
  return static_cast<double>(engine() >> 11) * 0x1p-53;
}

Array randomBytes(std::size_t length) {
  Array array = arrayOf<std::int64_t>((length + 7) / 8,
                                      [](std::size_t) { return engine(); });
  array.type = ScalarType::Byte;
  array.bytes.resize(length);
  return array;
}

} // namespace jtg::bench
