#include "bench/Workloads.h"

#include <random>

namespace jtg::bench {
namespace {

Array bytes(std::size_t length) {
  static std::mt19937_64 engine{std::random_device()()};
  Array array{ScalarType::Byte, std::vector<std::byte>(length)};
  for (std::size_t i = 0; i < length; i += sizeof(std::uint64_t)) {
    std::uint64_t bits = engine();
    std::memcpy(&array.bytes[i], &bits, std::min(sizeof bits, length - i));
  }
  return array;
}

Array floats(std::size_t length, float low = -1, float high = 1) {
  Array array = bytes(length * sizeof(float));
  array.type = ScalarType::Float;
  for (std::size_t i = 0; i < array.bytes.size(); i += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &array.bytes[i], sizeof bits);
    float value = low + (high - low) * static_cast<float>(bits) * 0x1p-32F;
    std::memcpy(&array.bytes[i], &value, sizeof value);
  }
  return array;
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
