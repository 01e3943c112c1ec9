// A back-end provider: `budget` has OpenCL's devices, but lets a context hold
// at most 1 MiB on one. With it, a program's tests can run out of memory.

#include "jtg/Backend.h"
#include "jtg/Extension.h"

using namespace jtg;
using backend::Memory;

namespace {

constexpr std::size_t budget = 1 << 20;

struct CountedMemory final : Memory {
  CountedMemory(std::unique_ptr<Memory> given, std::size_t bytes,
                std::size_t &used)
      : inner(std::move(given)), bytes(bytes), used(used) {
    host = inner->host;
    used += bytes;
  }
  CountedMemory(const CountedMemory &) = delete;
  ~CountedMemory() override { used -= bytes; }

  std::unique_ptr<Memory> inner;
  std::size_t bytes;
  std::size_t &used;
};

const Memory &innerOf(const Memory &memory) {
  return *static_cast<const CountedMemory &>(memory).inner;
}

struct Function final : backend::Function {
  backend::FunctionLimits limits() const override { return inner->limits(); }
  void bind(const backend::Dispatch &dispatch) override {
    arguments.assign(dispatch.arguments.begin(), dispatch.arguments.end());
    for (backend::Argument &argument : arguments)
      if (argument.kind == backend::Argument::Kind::Global)
        argument.memory = &innerOf(*argument.memory);
    inner->bind({arguments, dispatch.groupSize, dispatch.groupCount});
  }
  void submit() override { inner->submit(); }

  std::unique_ptr<backend::Function> inner;
  std::vector<backend::Argument> arguments;
};

struct Program final : backend::Program {
  std::unique_ptr<backend::Function> instantiate(const Entry &entry) override {
    auto function = std::make_unique<Function>();
    function->inner = inner->instantiate(entry);
    return function;
  }
  std::string log() const override { return inner->log(); }

  std::unique_ptr<backend::Program> inner;
};

struct Device final : backend::Device {
  std::unique_ptr<backend::Program> compile(const KernelInfo &kernel,
                                            const Module &module) override {
    auto program = std::make_unique<Program>();
    program->inner = inner->compile(kernel, module);
    return program;
  }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    if (bytes > budget - used)
      throw Error({.kind = ErrorKind::Execution,
                   .blocker = "out-of-device-memory",
                   .summary = "the budget of 1 MiB is spent",
                   .help = "free some buffers, or use another back end"});
    return std::make_unique<CountedMemory>(inner->allocate(bytes), bytes, used);
  }
  std::unique_ptr<Memory> allocatePinned(std::size_t bytes) override {
    return std::make_unique<CountedMemory>(inner->allocatePinned(bytes), 0,
                                           used);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    inner->upload(innerOf(to), offset, from);
  }
  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    inner->download(innerOf(from), offset, to);
  }
  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    inner->copy(innerOf(to), toOffset, innerOf(from), fromOffset, bytes);
  }
  void finish() override { inner->finish(); }
  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    return inner->time(work);
  }

  std::unique_ptr<backend::Device> inner;
  std::size_t used = 0;
};

struct Driver final : backend::Driver {
  std::vector<DeviceInfo> devices() override {
    std::vector<DeviceInfo> found = inner->devices();
    for (DeviceInfo &device : found)
      device.globalMemoryBytes = budget;
    return found;
  }
  const Module &chooseModule(std::size_t index,
                             const KernelInfo &kernel) const override {
    return inner->chooseModule(index, kernel);
  }
  std::unique_ptr<backend::Device> open(std::size_t index) override {
    auto device = std::make_unique<Device>();
    device->inner = inner->open(index);
    return device;
  }

  std::unique_ptr<backend::Driver> inner;
};

} // namespace

JTG_PLUGIN(registry) {
  const Extension *openCl = registry.find("opencl");
  if (!openCl)
    throw std::runtime_error("it needs the OpenCL back end");
  BackendProvider provider = std::get<BackendProvider>(openCl->role);
  provider.call = [load = provider.call] {
    auto driver = std::make_unique<Driver>();
    driver->inner = load();
    return driver;
  };
  Extension extension = makeExtension("budget", provider);
  // After the built-in back ends, so that it runs only when it is named.
  extension.order = 1000;
  registry.add(extension);
}
