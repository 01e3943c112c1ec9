#include "runtime/backends/cuda/Program.h"

#include "runtime/backends/cuda/Modules.h"
#include "runtime/backends/cuda/Texture.h"

#include <bit>

namespace jtg::backend::cuda {
namespace {

class CudaFunction final : public Function {
public:
  CudaFunction(const PrimaryContext &context, Handle module, const Entry &entry)
      : context(context), values(entry.slots.size()) {
    Current api(context);
    api->check(api->cuModuleGetFunction(&handle, module, entry.symbol.c_str()),
               "find the entry point", ErrorKind::Compile);
    known = {attribute(FunctionAttribute::MaxThreadsPerBlock),
             alignUp(attribute(FunctionAttribute::StaticSharedBytes))};
    // A module cannot declare so much, and counts on the launch for it.
    constexpr std::uint32_t mostDeclaredBytes = 48 << 10;
    if (entry.localBytes > mostDeclaredBytes && known.staticLocalBytes == 0)
      known.staticLocalBytes = undeclaredBytes = entry.localBytes;
    known.fullestGroupSize = fullestGroupSize();
    for (std::uint64_t &value : values)
      pointers.push_back(&value);
  }

  FunctionLimits limits() const override { return known; }

  void bind(const Dispatch &dispatch) override {
    size = dispatch.groupSize;
    count = dispatch.groupCount;
    sharedBytes = undeclaredBytes;
    for (std::size_t i = 0; const Argument &argument : dispatch.arguments) {
      std::uint64_t &value = values[i++];
      if (argument.kind == Argument::Kind::Value) {
        value = argument.bits;
      } else if (argument.kind == Argument::Kind::Global) {
        value = argument.memory->address + argument.offset;
      } else if (argument.kind == Argument::Kind::Texture) {
        value = static_cast<const CudaTexture *>(argument.memory)
                    ->objectFor(argument.isWritten);
      } else {
        value = sharedBytes;
        sharedBytes += alignUp(argument.size);
      }
    }
    // Other launches share the function, so its allowance only ever grows.
    constexpr auto allowance = FunctionAttribute::MaxDynamicSharedBytes;
    if (sharedBytes > 0 && sharedBytes > attribute(allowance)) {
      Current api(context);
      api->check(api->cuFuncSetAttribute(handle, allowance, sharedBytes),
                 "reserve shared memory", ErrorKind::Capability);
    }
  }

  void submit() override {
    Current api(context);
    api->check(api->cuLaunchKernel(handle, count[0], count[1], count[2],
                                   size[0], size[1], size[2], sharedBytes,
                                   context.stream, pointers.data(), nullptr),
               "launch the kernel");
  }

private:
  /// Registers and shared memory go to whole groups, so a smaller group may use
  /// what a larger one leaves over.
  std::uint32_t fullestGroupSize() const {
    Current api(context);
    int best = 0;
    int mostThreads = 0;
    for (int threads : {256, 128, 512}) {
      int groups = 0;
      if (api->cuOccupancyMaxActiveBlocksPerMultiprocessor(
              &groups, handle, threads, 0) == success &&
          groups * threads > mostThreads) {
        best = threads;
        mostThreads = groups * threads;
      }
    }
    return best;
  }

  std::uint32_t attribute(FunctionAttribute which) const {
    Current api(context);
    int value = 0;
    api->check(api->cuFuncGetAttribute(&value, which, handle),
               "describe the entry point");
    return value;
  }

  const PrimaryContext &context;
  Handle handle = nullptr;
  FunctionLimits known;
  std::vector<std::uint64_t> values;
  std::vector<void *> pointers;
  Extent size{};
  Extent count{};
  std::uint32_t undeclaredBytes = 0;
  std::uint32_t sharedBytes = 0;
};

/// The options that make the driver's compiler fill two logs.
struct Logs {
  static constexpr std::size_t capacity = 16384;

  std::array<char, capacity + 1> info{};
  std::array<char, capacity + 1> errors{};
  std::array<JitOption, 5> options{
      JitOption::InfoLog, JitOption::InfoLogBytes, JitOption::ErrorLog,
      JitOption::ErrorLogBytes, JitOption::Verbose};
  // The API passes numbers as pointers.
  std::array<void *, 5> values{info.data(), std::bit_cast<void *>(capacity),
                               errors.data(), std::bit_cast<void *>(capacity),
                               std::bit_cast<void *>(std::size_t{1})};
};

class CudaProgram final : public Program {
public:
  CudaProgram(const PrimaryContext &context, const std::string &binary)
      : module(context, context.api.cuModuleUnload) {
    Logs logs;
    Current api(context);
    Result result = api->cuModuleLoadDataEx(
        &module.handle, binary.c_str(), logs.options.size(),
        logs.options.data(), logs.values.data());
    api->check(result, "load the module", ErrorKind::Compile,
               logs.errors.data());
    compilerLog = logs.info.data();
  }

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    return std::make_unique<CudaFunction>(module.context, module.handle, entry);
  }
  std::string log() const override { return compilerLog; }

private:
  Owned module;
  std::string compilerLog;
};

} // namespace

std::unique_ptr<Program> loadProgram(const PrimaryContext &context,
                                     const Module &module) {
  return std::make_unique<CudaProgram>(
      context, imageFor(module, capabilityOf(context.api, context.device)));
}

} // namespace jtg::backend::cuda
