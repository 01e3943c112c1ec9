#include "bench/Peer.h"

#include "bench/Nvcc.h"

#include <fstream>

namespace jtg::bench {
namespace {

/// The runtime passes each array's offset, which is always 0 here.
constexpr std::string_view openClPrelude =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
    "#define ARRAY(T, name) __global T *name, ulong name##_offset\n";

std::int64_t roundUp(std::int64_t value, std::int64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

} // namespace

std::vector<std::uint8_t> readFile(const std::filesystem::path &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

Module buildPeer(const std::filesystem::path &stem, const DeviceInfo &device,
                 bool fastMath) {
  if (device.backend == "opencl") {
    std::vector<std::uint8_t> code = readFile(stem.string() + ".cl");
    code.insert(code.begin(), openClPrelude.begin(), openClPrelude.end());
    return {ModuleFormat::OpenClC, code};
  }
  return compileWithNvcc(readFile(stem.string() + ".cu"), device,
                         fastMath ? "--use_fast_math" : "-fmad=false");
}

Bundle wrapPeer(Module module, const KernelInfo &twin, bool takesSize) {
  // Observing its group keeps the runtime from choosing another shape.
  KernelInfo kernel{.name = twin.name,
                    .qualifiedName = twin.qualifiedName,
                    .parameters = twin.parameters,
                    .observesGroup = true,
                    .modules = {std::move(module)}};
  if (takesSize)
    kernel.parameters.push_back({.name = "items"});
  Entry &entry = kernel.entries.emplace_back(Entry{"general", "peer"});
  for (std::uint32_t i = 0; i < kernel.parameters.size(); ++i)
    entry.slots.push_back({kernel.parameters[i].kind == ParameterKind::Value
                               ? Slot::Kind::Value
                               : Slot::Kind::Array,
                           i});
  return Bundle({.compiler = JTG_VERSION, .kernels = {std::move(kernel)}});
}

std::vector<Grid> groupSweep(const Grid &grid, const DeviceInfo &device) {
  if (grid.local)
    return {grid};
  std::vector<Grid> sweep;
  std::int64_t largest = std::min<std::int64_t>(1024, device.maxGroupSize);
  for (std::int64_t items = 64; items <= largest; items *= 2)
    for (std::int64_t z : {1, 4})
      // Narrow groups let a kernel whose x is the row read along its rows.
      for (std::int64_t x = grid.dimensions == 1 ? items : 1;
           x * z <= items && (z == 1 || grid.dimensions == 3); x *= 2) {
        Grid &padded = sweep.emplace_back(grid.withLocal(x, items / x / z, z));
        for (std::size_t d = 0; d < 3; ++d)
          padded.global[d] = roundUp(grid.global[d], (*padded.local)[d]);
      }
  return sweep;
}

} // namespace jtg::bench
