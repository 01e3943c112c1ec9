#include "runtime/backends/vulkan/Program.h"

#include "protocol/VulkanConvention.h"
#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/backends/vulkan/Shader.h"
#include "runtime/backends/vulkan/Texture.h"
#include "runtime/bundle/Dispatches.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstring>
#include <limits>
#include <utility>

namespace jtg::vulkan {
namespace {

/// The values of a module's specialization constants, by id.
using Constants = std::vector<std::uint64_t>;

class Program final : public backend::Program {
public:
  Program(Compute &compute, const KernelInfo &kernel, const Module &module,
          std::string_view known)
      : compute(compute), kernel(kernel), module(module),
        layout(compute.connection, kernel),
        shader(fitShader(module, compute.connection.hardware)) {
    const Connection &connection = compute.connection;
    for (const Entry *entry : dispatchesIn(module, kernel))
      if (!shader.entryPoints.contains(entry->symbol))
        throw Error({.kind = ErrorKind::Compile,
                     .blocker = "vulkan-module-damaged",
                     .summary = concat("the module has no entry point '",
                                       entry->symbol, "'"),
                     .help = "compile the bundle again"});
    VkPipelineCacheCreateInfo cacheInfo{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = known.size(),
        .pInitialData = known.data()};
    check(connection.api.vkCreatePipelineCache(
              connection.device, &cacheInfo, nullptr,
              cache.receive(connection.device,
                            connection.api.vkDestroyPipelineCache)),
          "create a pipeline cache");
    takenBytes = known.size();
    if (!compute.fusesFloat && shader.entryPoints.contains(floatProbe))
      compute.fusesFloat = fuses<float>(floatProbe);
    if (!compute.fusesDouble && shader.entryPoints.contains(doubleProbe))
      compute.fusesDouble = fuses<double>(doubleProbe);
  }

  std::unique_ptr<backend::Function> instantiate(const Entry &entry) override;

  std::string takeBinary() override {
    if (!std::exchange(madePipeline, false))
      return {};
    const Api &api = compute.connection.api;
    VkDevice device = compute.connection.device;
    std::size_t size = 0;
    check(api.vkGetPipelineCacheData(device, cache.get(), &size, nullptr),
          "give its pipelines");
    // The cache only grows, so the same size means that it had the pipeline.
    if (std::exchange(takenBytes, size) == size)
      return {};
    std::string data(size, '\0');
    check(api.vkGetPipelineCacheData(device, cache.get(), &size, data.data()),
          "give its pipelines");
    data.resize(size);
    return data;
  }

  /// Sets all the constants but the lengths of local arrays.
  void specialize(Constants &constants, backend::Extent groupSize) const {
    constants.resize(FirstLocalLength);
    std::ranges::copy(groupSize, &constants[GroupSizeX]);
    constants[FusesFloat] = compute.fusesFloat.value_or(false);
    constants[FusesDouble] = compute.fusesDouble.value_or(false);
    constants[LoopWatchAddress] =
        compute.loopWatch ? compute.loopWatch->deviceAddress() : 0;
  }

  VkPipeline pipelineFor(const std::string &symbol,
                         const Constants &constants) {
    Owned<VkPipeline> &pipeline = pipelines[symbol][constants];
    if (!pipeline.get()) {
      compile(symbol, constants, pipeline);
      madePipeline = true;
    }
    return pipeline.get();
  }

  void dispatch(VkCommandBuffer commands, VkPipeline pipeline,
                std::span<const std::byte> pushed,
                backend::Extent groups) const {
    const Api &api = compute.connection.api;
    api.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    api.vkCmdPushConstants(commands, layout.get(), VK_SHADER_STAGE_COMPUTE_BIT,
                           0, pushed.size(), pushed.data());
    api.vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    compute.queue.start();
  }

  void dispatch(VkCommandBuffer commands, VkPipeline pipeline,
                const Buffer &argument, backend::Extent groups) const {
    VkDeviceAddress address = argument.deviceAddress();
    dispatch(commands, pipeline, std::as_bytes(std::span(&address, 1)), groups);
  }

  Compute &compute;
  const KernelInfo &kernel;
  const Module &module;
  const PipelineLayout layout;

private:
  void load(const std::string &symbol, Owned<VkShaderModule> &code) const {
    const Connection &connection = compute.connection;
    std::vector<std::uint32_t> words = isolateEntry(shader, symbol);
    VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = std::span(words).size_bytes(),
        .pCode = words.data()};
    check(connection.api.vkCreateShaderModule(
              connection.device, &info, nullptr,
              code.receive(connection.device,
                           connection.api.vkDestroyShaderModule)),
          "load the kernel's module", ErrorKind::Compile);
  }

  void compile(const std::string &symbol, const Constants &constants,
               Owned<VkPipeline> &pipeline) const {
    Owned<VkShaderModule> code;
    load(symbol, code);
    std::vector<VkSpecializationMapEntry> places;
    places.reserve(constants.size());
    for (std::uint32_t id = 0; id < constants.size(); ++id)
      places.push_back({id, id * 8, id == LoopWatchAddress ? 8U : 4U});
    VkSpecializationInfo specialization{
        .mapEntryCount = static_cast<std::uint32_t>(places.size()),
        .pMapEntries = places.data(),
        .dataSize = std::span(constants).size_bytes(),
        .pData = constants.data()};
    VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = code.get(),
                  .pName = symbol.c_str(),
                  .pSpecializationInfo = &specialization},
        .layout = layout.get()};
    const Api &api = compute.connection.api;
    VkDevice device = compute.connection.device;
    check(api.vkCreateComputePipelines(
              device, cache.get(), 1, &info, nullptr,
              pipeline.receive(device, api.vkDestroyPipeline)),
          "compile the kernel", ErrorKind::Compile);
  }

  /// Vulkan does not say whether `Fma` is fused, so try it: (1 + e)(1 - e) - 1
  /// is -e², or 0 if the product is rounded.
  template <typename Float>
  bool fuses(const char *probe) {
    constexpr Float e = std::numeric_limits<Float>::epsilon();
    std::array<Float, 3> operands{1 + e, 1 - e, -1};
    Buffer memory(compute.connection, sizeof(operands), Place::Host);
    std::memcpy(memory.host, operands.data(), sizeof(operands));
    Constants constants;
    specialize(constants, {1, 1, 1});
    VkPipeline pipeline = pipelineFor(probe, constants);
    dispatch(compute.queue.record(), pipeline, memory, {1, 1, 1});
    compute.queue.finish();
    std::memcpy(operands.data(), memory.host, sizeof(operands));
    return operands[0] == -e * e;
  }

  const Shader shader;
  Owned<VkPipelineCache> cache;
  bool madePipeline = false;
  std::size_t takenBytes = 0;
  std::map<std::string, std::map<Constants, Owned<VkPipeline>>> pipelines;
};

class Function final : public backend::Function {
public:
  Function(Program &program, const Entry &entry)
      : program(program), compute(program.compute), entry(entry) {
    std::string_view bytes =
        backend::fieldOf(program.module, localBytesField + entry.symbol);
    std::from_chars(bytes.begin(), bytes.end(), staticLocalBytes);
  }

  backend::FunctionLimits limits() const override {
    const VkPhysicalDeviceLimits &limits =
        compute.connection.hardware.properties.limits;
    return {limits.maxComputeWorkGroupInvocations, staticLocalBytes};
  }

  void bind(const backend::Dispatch &dispatch) override {
    using Kind = backend::Argument::Kind;
    program.specialize(constants, dispatch.groupSize);
    ArgumentBlock layout;
    for (std::size_t i = 0; i < entry.slots.size(); ++i) {
      const backend::Argument &argument = dispatch.arguments[i];
      if (argument.kind == Kind::Value) {
        append(layout, argument.bits, argument.size);
      } else if (argument.kind == Kind::Global) {
        append(layout,
               bufferOf(*argument.memory).deviceAddress() + argument.offset,
               sizeof(VkDeviceAddress));
      } else if (argument.kind == Kind::Local) {
        ScalarType type = program.kernel.parameterAt(entry.slots[i].index).type;
        constants.push_back(argument.size / sizeOf(type));
      }
    }
    append(layout, 0, sizeof(std::int32_t));
    if (!layout.fitsPushConstants() && !overflow)
      overflow.emplace(compute.connection, layout.size(), Place::Device);
    pipeline = program.pipelineFor(entry.symbol, constants);
    groupCount = dispatch.groupCount;
    arguments.assign(dispatch.arguments.begin(), dispatch.arguments.end());
  }

  void submit() override {
    // Through the queue, so that earlier dispatches keep their arguments.
    if (overflow)
      compute.queue.upload(*overflow, 0, block);
    VkCommandBuffer commands = compute.queue.record();
    program.layout.pushImages(commands, entry, arguments);
    if (overflow)
      program.dispatch(commands, pipeline, *overflow, groupCount);
    else
      program.dispatch(commands, pipeline, block, groupCount);
  }

private:
  void append(ArgumentBlock &layout, std::uint64_t bits, std::uint32_t bytes) {
    std::uint32_t offset = layout.add(bytes);
    block.resize(layout.size());
    std::memcpy(&block[offset], &bits, ArgumentBlock::widthOf(bytes));
  }

  Program &program;
  Compute &compute;
  const Entry &entry;
  std::uint64_t staticLocalBytes = 0;
  Constants constants;
  std::vector<backend::Argument> arguments;
  std::vector<std::byte> block;
  /// Holds a block that is too large to push.
  std::optional<Buffer> overflow;
  VkPipeline pipeline = VK_NULL_HANDLE;
  backend::Extent groupCount{};
};

std::unique_ptr<backend::Function> Program::instantiate(const Entry &entry) {
  return std::make_unique<Function>(*this, entry);
}

} // namespace

Compute::Compute(const Api &api, const Hardware &hardware)
    : connection(api, hardware), queue(connection) {
  if (hardware.limitsLoops()) {
    loopWatch.emplace(connection, sizeof(LoopWatch), Place::Host);
    new (loopWatch->host) LoopWatch;
  }
}

void Compute::checkLoops() {
  if (!loopWatch)
    return;
  auto *watch = reinterpret_cast<LoopWatch *>(loopWatch->host);
  if (std::atomic_ref(watch->cutShort).exchange(0) != 0)
    throw backend::loopsCutShort("vulkan", "lavapipe");
}

std::unique_ptr<backend::Program> loadProgram(Compute &compute,
                                              const KernelInfo &kernel,
                                              const Module &module,
                                              std::string_view pipelines) {
  return std::make_unique<Program>(compute, kernel, module, pipelines);
}

} // namespace jtg::vulkan
