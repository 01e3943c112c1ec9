// An open CUDA device. It works in the device's primary context, on the default
// stream, so its work is ordered with that of other CUDA libraries.

#include "runtime/cuda/Library.h"
#include "runtime/cuda/Modules.h"

namespace jtg::backend::cuda {
namespace {

constexpr Handle defaultStream = nullptr;

struct CudaMemory final : Memory {
  CudaMemory(const PrimaryContext &context, std::size_t bytes)
      : context(context) {
    Current api(context);
    api->check(api->cuMemAlloc_v2(&address, bytes), "allocate memory");
  }
  ~CudaMemory() override { Current(context)->cuMemFree_v2(address); }

  const PrimaryContext &context;
  Address address = 0;
};

Address addressOf(const Memory &memory, std::size_t offset) {
  return static_cast<const CudaMemory &>(memory).address + offset;
}

class CudaFunction final : public Function {
public:
  CudaFunction(const PrimaryContext &context, Handle module, const Entry &entry)
      : context(context), values(entry.slots.size()) {
    Current api(context);
    api->check(api->cuModuleGetFunction(&handle, module, entry.symbol.c_str()),
               "find the entry point", ErrorKind::Compile);
    known = {attribute(FunctionAttribute::MaxThreadsPerBlock),
             alignUp(attribute(FunctionAttribute::StaticSharedBytes))};
    for (std::uint64_t &value : values)
      pointers.push_back(&value);
  }

  FunctionLimits limits() const override { return known; }

  void bind(const Dispatch &dispatch) override {
    size = dispatch.groupSize;
    count = dispatch.groupCount;
    sharedBytes = 0;
    for (std::size_t i = 0; const Argument &argument : dispatch.arguments) {
      std::uint64_t &value = values[i++];
      if (argument.kind == Argument::Kind::Value) {
        value = argument.bits;
      } else if (argument.kind == Argument::Kind::Global) {
        value = addressOf(*argument.memory, argument.offset);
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
                                   defaultStream, pointers.data(), nullptr),
               "launch the kernel");
  }

private:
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
  std::uint32_t sharedBytes = 0;
};

class CudaProgram final : public Program {
public:
  CudaProgram(const PrimaryContext &context, const Module &module)
      : context(context) {
    // PTX must end in a zero.
    std::string image(module.code.begin(), module.code.end());
    std::array<char, 8192> log{};
    std::array options{JitOption::ErrorLog, JitOption::ErrorLogBytes};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the API passes sizes this way.
    auto *logBytes = reinterpret_cast<void *>(log.size() - 1);
    std::array<void *, 2> values{log.data(), logBytes};
    Current api(context);
    Result result = api->cuModuleLoadDataEx(
        &handle, image.c_str(), options.size(), options.data(), values.data());
    api->check(result, "load the module", ErrorKind::Compile, log.data());
  }
  ~CudaProgram() override { Current(context)->cuModuleUnload(handle); }

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    return std::make_unique<CudaFunction>(context, handle, entry);
  }

private:
  const PrimaryContext &context;
  Handle handle = nullptr;
};

/// Lives within the scope of a `Current`.
struct Event {
  explicit Event(const Library &api) : api(api) {
    api.check(api.cuEventCreate(&handle, 0), "create a timer");
  }
  Event(const Event &) = delete;
  ~Event() { api.cuEventDestroy_v2(handle); }

  void record() const {
    api.check(api.cuEventRecord(handle, defaultStream), "queue a timer");
  }

  const Library &api;
  Handle handle = nullptr;
};

class CudaDevice final : public Device {
public:
  CudaDevice(const Library &api, int device)
      : target{api.version(), capabilityOf(api, device)}, context(api, device) {
  }

  const Module &chooseModule(const KernelInfo &kernel) const override {
    return cuda::chooseModule(kernel, target);
  }

  std::unique_ptr<Program> compile(const KernelInfo &kernel,
                                   const Module &module) override {
    if (module.format == ModuleFormat::Ptx)
      checkParameterCounts(kernel, module);
    return std::make_unique<CudaProgram>(context, module);
  }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    return std::make_unique<CudaMemory>(context, bytes);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    Current api(context);
    api->check(
        api->cuMemcpyHtoD_v2(addressOf(to, offset), from.data(), from.size()),
        "copy to the device");
  }

  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    Current api(context);
    api->check(
        api->cuMemcpyDtoH_v2(to.data(), addressOf(from, offset), to.size()),
        "copy from the device");
  }

  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    Current api(context);
    api->check(api->cuMemcpyDtoDAsync_v2(addressOf(to, toOffset),
                                         addressOf(from, fromOffset), bytes,
                                         defaultStream),
               "copy on the device");
  }

  void finish() override {
    Current api(context);
    api->check(api->cuStreamSynchronize(defaultStream), "finish its work");
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    Current api(context);
    Event start(context.api);
    Event end(context.api);
    start.record();
    work();
    end.record();
    api->check(api->cuEventSynchronize(end.handle), "finish its work");
    float milliseconds = 0;
    api->check(api->cuEventElapsedTime(&milliseconds, start.handle, end.handle),
               "read a timer");
    return std::chrono::duration<double, std::milli>(milliseconds);
  }

private:
  Target target;
  PrimaryContext context;
};

} // namespace

std::unique_ptr<Device> openDevice(const Library &api, int device) {
  return std::make_unique<CudaDevice>(api, device);
}

} // namespace jtg::backend::cuda
