// The harness's samples, and its back end.

#include "jtg/Backend.h"
#include "jtg/Harness.h"

#include <cstring>

namespace jtg::harness {
namespace {

struct Memory final : backend::Memory {
  explicit Memory(std::size_t size) : bytes(size) {}

  mutable std::vector<std::byte> bytes;
};

std::byte *at(const backend::Memory &memory, std::size_t offset) {
  return static_cast<const Memory &>(memory).bytes.data() + offset;
}

struct Function final : backend::Function {
  backend::FunctionLimits limits() const override { return {UINT32_MAX}; }
  void bind(const backend::Dispatch &) override {}
  void submit() override {}
};

struct Program final : backend::Program {
  explicit Program(std::string text) : text(std::move(text)) {}

  std::unique_ptr<backend::Function> instantiate(const Entry &) override {
    return std::make_unique<Function>();
  }
  std::string log() const override { return text; }

  std::string text;
};

struct Device final : backend::Device {
  explicit Device(std::string log) : log(std::move(log)) {}

  std::unique_ptr<backend::Program> compile(const KernelInfo &,
                                            const Module &) override {
    return std::make_unique<Program>(log);
  }
  std::unique_ptr<backend::Memory> allocate(std::size_t bytes) override {
    return std::make_unique<Memory>(bytes);
  }
  std::unique_ptr<backend::Memory> allocatePinned(std::size_t bytes) override {
    std::unique_ptr<backend::Memory> memory = allocate(bytes);
    memory->host = at(*memory, 0);
    return memory;
  }
  void upload(const backend::Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    std::ranges::copy(from, at(to, offset));
  }
  void download(const backend::Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    std::memcpy(to.data(), at(from, offset), to.size());
  }
  void copy(const backend::Memory &to, std::size_t toOffset,
            const backend::Memory &from, std::size_t fromOffset,
            std::size_t bytes) override {
    std::memcpy(at(to, toOffset), at(from, fromOffset), bytes);
  }
  void finish() override {}
  Seconds time(const std::function<void()> &work) override {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
  }

  std::string log;
};

struct Driver final : backend::Driver {
  explicit Driver(Scenario scenario) : scenario(std::move(scenario)) {}

  std::vector<DeviceInfo> devices() override { return scenario.devices; }
  const Module &chooseModule(std::size_t,
                             const KernelInfo &kernel) const override {
    for (const Module &module : kernel.modules)
      if (!module.code.empty())
        return module;
    return backend::requireModule(kernel, ModuleFormat::Unknown);
  }
  std::unique_ptr<backend::Device> open(std::size_t) override {
    return std::make_unique<Device>(scenario.logs.empty() ? ""
                                                          : scenario.logs[0]);
  }

  Scenario scenario;
};

} // namespace

std::vector<DeviceInfo> sampleDevices() {
  auto device = [](DeviceClass deviceClass, const char *vendor,
                   std::uint32_t units, std::uint64_t gibibytes,
                   std::uint32_t groupSize) {
    return DeviceInfo{.name = "Synthetic " + std::string(nameOf(deviceClass)),
                      .vendor = vendor,
                      .deviceClass = deviceClass,
                      .version = "1.0",
                      .driverVersion = "1.0",
                      .computeUnits = units,
                      .clockMegahertz = 1500,
                      .preferredFloatVectorWidth = 1,
                      .globalMemoryBytes = gibibytes << 30,
                      .constantMemoryBytes = 1 << 16,
                      .localMemoryBytes = 1 << 15,
                      .maxGroupSize = groupSize,
                      .maxGroupShape = {groupSize, groupSize, 64},
                      .maxGroupCount = {INT32_MAX, 65535, 65535},
                      .features = {"fp64", "int64-atomics"}};
  };
  DeviceInfo integrated =
      device(DeviceClass::IntegratedGpu, "Intel", 24, 4, 256);
  integrated.features.clear();
  integrated.departures = {"flushed-subnormals"};
  return {device(DeviceClass::Cpu, "AMD", 8, 32, 4096), integrated,
          device(DeviceClass::DiscreteGpu, "NVIDIA", 80, 16, 1024)};
}

std::vector<std::string> sampleLogs() {
  return {
      "ptxas info    : Compiling entry function 'scale' for 'sm_75'\n"
      "ptxas info    : Function properties for scale\n"
      "    16 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads\n"
      "ptxas info    : Used 32 registers, 1024 bytes smem\n",
      "remark: <unknown>:0:0: Function Name: scale\n"
      "remark: <unknown>:0:0:     TotalSGPRs: 22\n"
      "remark: <unknown>:0:0:     VGPRs: 4\n"
      "remark: <unknown>:0:0:     Occupancy [waves/SIMD]: 8\n",
      "Kernel <scale> was successfully vectorized (8)\n"};
}

KernelInfo sampleKernel() {
  constexpr std::string_view ir =
      "jtg.kernel @scale(%by: f32, %data: !jtg.array<f32, global>) {\n"
      "  %i = jtg.global_id 0\n"
      "  %x = jtg.load %data[%i] : !jtg.array<f32, global>\n"
      "  %y = arith.mulf %x, %by : f32\n"
      "  jtg.store %y, %data[%i] : !jtg.array<f32, global>\n"
      "  jtg.return\n"
      "}\n";
  return {
      .name = "scale",
      .qualifiedName = "Sample.scale",
      .parameters = {{"by", ParameterKind::Value, ScalarType::Float},
                     {"data", ParameterKind::Global, ScalarType::Float,
                      /*read=*/true, /*written=*/true}},
      .entries = {{.name = "general",
                   .symbol = "scale",
                   .slots = {{Slot::Kind::Value, 0}, {Slot::Kind::Array, 1}}}},
      .modules = {{.code = {ir.begin(), ir.end()}}},
      .analysis = {{"registerPressure", "4"},
                   {"memoryIntensity", "high"},
                   {"arithmeticIntensity", "low"}}};
}

Extension makeBackend(std::string id, const Scenario &scenario) {
  BackendProvider provider{
      [scenario] { return std::make_unique<Driver>(scenario); }};
  for (int i = 0; i <= static_cast<int>(ModuleFormat::Unknown); ++i)
    provider.formats.push_back(static_cast<ModuleFormat>(i));
  return makeExtension(std::move(id), std::move(provider));
}

} // namespace jtg::harness
