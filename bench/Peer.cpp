#include "bench/Peer.h"

#include "bench/Nvcc.h"

#include <fstream>

namespace jtg::bench {

std::vector<std::uint8_t> readFile(const std::filesystem::path &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

Module buildPeer(const std::filesystem::path &stem, const DeviceInfo &device,
                 bool fastMath) {
  if (device.backend == "opencl")
    return {ModuleFormat::OpenClC, readFile(stem.string() + ".cl")};
  return compileWithNvcc(readFile(stem.string() + ".cu"), device,
                         fastMath ? "--use_fast_math" : "-fmad=false");
}

Bundle wrapPeer(Module module, const KernelInfo &twin, std::uint32_t sizes) {
  // Observing its group keeps the runtime from choosing another shape.
  KernelInfo kernel{.name = twin.name,
                    .qualifiedName = twin.qualifiedName,
                    .parameters = twin.parameters,
                    .observesGroup = true,
                    .modules = {std::move(module)}};
  for (std::uint32_t d = 0; d < sizes; ++d)
    kernel.parameters.push_back({.name = "globalSize" + std::to_string(d)});
  Entry &entry = kernel.entries.emplace_back(Entry{"general", "peer"});
  for (std::uint32_t i = 0; i < kernel.parameters.size(); ++i)
    entry.slots.push_back({kernel.parameters[i].kind == ParameterKind::Value
                               ? Slot::Kind::Value
                               : Slot::Kind::Array,
                           i});
  return Bundle({.compiler = JTG_VERSION, .kernels = {std::move(kernel)}});
}

std::vector<GroupShape> groupShapes(std::uint32_t dimensions,
                                    const DeviceInfo &device) {
  std::vector<GroupShape> shapes;
  std::int64_t largest = std::min<std::int64_t>(1024, device.maxGroupSize);
  // One warp to a group spreads a few thousand work-items over a whole GPU.
  for (std::int64_t items = dimensions == 1 ? 32 : 64; items <= largest;
       items *= 2)
    for (std::int64_t z : {1, 4})
      // Narrow groups let a kernel whose x is the row read along its rows.
      for (std::int64_t x = dimensions == 1 ? items : 1;
           x * z <= items && (z == 1 || dimensions == 3); x *= 2)
        shapes.push_back({x, items / x / z, z});
  return shapes;
}

} // namespace jtg::bench
