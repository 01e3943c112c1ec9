#include "bench/Workloads.h"

#include <random>

namespace jtg::bench {
namespace {

std::mt19937_64 &generator() {
  static std::mt19937_64 engine{std::random_device()()};
  return engine;
}

template <typename T, typename Draw>
Array generate(std::size_t length, Draw draw) {
  Array array{scalarTypeOf<T>(), std::vector<std::byte>(length * sizeof(T))};
  for (std::size_t i = 0; i < length; ++i) {
    T value = draw(generator());
    std::memcpy(&array.bytes[i * sizeof(T)], &value, sizeof(T));
  }
  return array;
}

Array floats(std::size_t length, float low = -1, float high = 1) {
  return generate<float>(length, std::uniform_real_distribution(low, high));
}

Array bytes(std::size_t length) {
  return generate<std::int8_t>(
      length, [](auto &engine) { return static_cast<std::int8_t>(engine()); });
}

Problem transform(int n) {
  return {n, {floats(n, -10, 10), floats(n)}, 8.0 * n, true};
}

Problem saxpy(int n) {
  return {n, {2.5F, floats(n), floats(n)}, 12.0 * n, true};
}

Problem brighten(int n) {
  return {n, {384, bytes(n), bytes(n)}, 2.0 * n, true};
}

Problem heatStencil(int n) {
  return {
      {n, n}, {n, n, 0.2F, floats(n * n, 0, 100), floats(n * n)}, 8.0 * n * n};
}

Problem matMulNaive(int n) {
  return {{n, n}, {n, n, n, floats(n * n), floats(n * n), floats(n * n)}};
}

constexpr std::array workloads{
    Workload{"Transform", 1 << 26, 1 << 14, transform, 1e-6F},
    Workload{"Saxpy", 1 << 26, 1 << 14, saxpy},
    Workload{"Brighten", 1 << 28, 1 << 14, brighten},
    Workload{"HeatStencil", 8192, 128, heatStencil},
    Workload{"MatMulNaive", 4096, 64, matMulNaive},
};

} // namespace

std::span<const Workload> allWorkloads() { return workloads; }

Array randomBytes(std::size_t length) { return bytes(length); }

} // namespace jtg::bench
