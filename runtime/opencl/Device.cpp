// An open OpenCL device: its queue, memory, programs and kernels.

#include "runtime/bundle/Text.h"
#include "runtime/opencl/Api.h"

#include <utility>

namespace jtg::backend::opencl {
namespace {

/// Calls a `clCreate...` function, whose last parameter is its status.
template <typename Handle, typename Create, typename... Args>
Owned<Handle> create(const char *action, ErrorKind kind,
                     cl_int (*release)(Handle), Create function, Args... args) {
  cl_int status = CL_SUCCESS;
  Owned<Handle> object(function(args..., &status), release);
  check(status, action, kind);
  return object;
}

/// What every object of a device needs.
struct Queue {
  Queue(const Api &api, cl_device_id device)
      : api(api), device(device),
        context(create("open the device", ErrorKind::Backend,
                       api.clReleaseContext, api.clCreateContext, nullptr, 1U,
                       &device, nullptr, nullptr)),
        queue(create("create a queue", ErrorKind::Backend,
                     api.clReleaseCommandQueue, api.clCreateCommandQueue,
                     context.get(), device, CL_QUEUE_PROFILING_ENABLE)) {}

  /// Calls a `clEnqueue...` function, and keeps its event while timing.
  template <typename Enqueue, typename... Args>
  void enqueue(const char *action, Enqueue function, Args... args) {
    cl_event event = nullptr;
    check(function(queue.get(), args..., 0, nullptr, timed ? &event : nullptr),
          action);
    if (timed)
      timed->emplace_back(event, api.clReleaseEvent);
  }

  const Api &api;
  cl_device_id device;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
  std::optional<std::vector<Owned<cl_event>>> timed;
};

struct OpenClMemory final : Memory {
  OpenClMemory(const Queue &queue, std::size_t bytes)
      : buffer(create("allocate memory", ErrorKind::Execution,
                      queue.api.clReleaseMemObject, queue.api.clCreateBuffer,
                      queue.context.get(), CL_MEM_READ_WRITE, bytes, nullptr)) {
  }

  Owned<cl_mem> buffer;
};

cl_mem bufferOf(const Memory &memory) {
  return static_cast<const OpenClMemory &>(memory).buffer.get();
}

class OpenClFunction final : public Function {
public:
  OpenClFunction(Queue &queue, cl_program program, const Entry &entry)
      : queue(queue),
        kernel(create("find the entry point", ErrorKind::Compile,
                      queue.api.clReleaseKernel, queue.api.clCreateKernel,
                      program, entry.symbol.c_str())) {
    // Asked now, because the answer grows with each local argument.
    known.staticLocalBytes =
        queryValue<cl_ulong>(queue.api.clGetKernelWorkGroupInfo, kernel.get(),
                             queue.device, CL_KERNEL_LOCAL_MEM_SIZE);
    known.maxGroupSize = queryValue<std::size_t>(
        queue.api.clGetKernelWorkGroupInfo, kernel.get(), queue.device,
        CL_KERNEL_WORK_GROUP_SIZE);
    promisedGroupSize = known.maxGroupSize;
    // NVIDIA's driver says 256 even of a kernel that runs in larger groups, so
    // there the launch itself decides.
    constexpr cl_uint nvidia = 0x10DE;
    if (known.maxGroupSize == 256 &&
        queryValue<cl_uint>(queue.api.clGetDeviceInfo, queue.device,
                            CL_DEVICE_VENDOR_ID) == nvidia)
      known.maxGroupSize =
          queryValue<std::size_t>(queue.api.clGetDeviceInfo, queue.device,
                                  CL_DEVICE_MAX_WORK_GROUP_SIZE);
  }

  FunctionLimits limits() const override { return known; }

  void bind(const Dispatch &dispatch) override {
    cl_uint position = 0;
    auto set = [&](std::size_t size, const void *value) {
      check(queue.api.clSetKernelArg(kernel.get(), position++, size, value),
            "take an argument");
    };
    for (const Argument &argument : dispatch.arguments) {
      if (argument.kind == Argument::Kind::Global) {
        void *buffer = bufferOf(*argument.memory);
        set(sizeof buffer, static_cast<void *>(&buffer));
        set(sizeof argument.offset, &argument.offset);
      } else {
        set(argument.size,
            argument.kind == Argument::Kind::Value ? &argument.bits : nullptr);
      }
    }
    for (std::size_t a = 0; a < 3; ++a) {
      local[a] = dispatch.groupSize[a];
      global[a] = local[a] * dispatch.groupCount[a];
    }
  }

  void submit() override {
    auto launch = [this](auto... arguments) {
      cl_int status = queue.api.clEnqueueNDRangeKernel(arguments...);
      if (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE)
        refuseUnpromisedGroup();
      return status;
    };
    queue.enqueue("launch the kernel", launch, kernel.get(), 3U, nullptr,
                  global.data(), local.data());
  }

private:
  void refuseUnpromisedGroup() const {
    if (std::size_t items = local[0] * local[1] * local[2];
        items > promisedGroupSize)
      throw Error(
          {.kind = ErrorKind::Capability,
           .blocker = "group-too-large",
           .summary = concat("the device cannot run this kernel in groups of ",
                             items, " work-items"),
           .help = concat("use a smaller local size; ", promisedGroupSize,
                          " work-items always fit")});
  }

  Queue &queue;
  Owned<cl_kernel> kernel;
  FunctionLimits known;
  std::size_t promisedGroupSize = 0;
  std::array<std::size_t, 3> global{};
  std::array<std::size_t, 3> local{};
};

/// If not, OpenCL C divides through `double`; SPIR-V has no such second form.
bool dividesExactly(const Api &api, cl_device_id device) {
  return queryValue<cl_device_fp_config>(api.clGetDeviceInfo, device,
                                         CL_DEVICE_SINGLE_FP_CONFIG) &
         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

class OpenClProgram final : public Program {
public:
  OpenClProgram(Queue &queue, const Module &module)
      : queue(queue), program(load(module)) {
    const Api &api = queue.api;
    // Warnings about generated code are of no use to its user.
    std::string options = "-cl-std=CL1.2 -w";
    if (dividesExactly(api, queue.device))
      options += " -cl-fp32-correctly-rounded-divide-sqrt -DJTG_EXACT_DIVIDE";
    cl_int status = api.clBuildProgram(program.get(), 1, &queue.device,
                                       options.c_str(), nullptr, nullptr);
    if (status != CL_SUCCESS)
      check(status, "build the module", ErrorKind::Compile,
            queryText(api.clGetProgramBuildInfo, program.get(), queue.device,
                      CL_PROGRAM_BUILD_LOG));
  }

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    return std::make_unique<OpenClFunction>(queue, program.get(), entry);
  }

private:
  Owned<cl_program> load(const Module &module) const {
    const Api &api = queue.api;
    std::string code(module.code.begin(), module.code.end());
    const char *text = code.c_str();
    if (module.format == ModuleFormat::SpirV)
      return create("read the module", ErrorKind::Compile, api.clReleaseProgram,
                    api.clCreateProgramWithIL, queue.context.get(), text,
                    code.size());
    return create("read the module", ErrorKind::Compile, api.clReleaseProgram,
                  api.clCreateProgramWithSource, queue.context.get(), 1U, &text,
                  nullptr);
  }

  Queue &queue;
  Owned<cl_program> program;
};

class OpenClDevice final : public Device {
public:
  OpenClDevice(const Api &api, cl_device_id device)
      : api(api), queue(api, device),
        takesSpirV(api.clCreateProgramWithIL && dividesExactly(api, device) &&
                   queryText(api.clGetDeviceInfo, device, CL_DEVICE_IL_VERSION)
                           .find("SPIR-V") != std::string::npos) {}

  const Module &chooseModule(const KernelInfo &kernel) const override {
    // A bundle holds this flavour of SPIR-V only where its author asked for it.
    for (const Module &module : kernel.modules)
      if (takesSpirV && module.format == ModuleFormat::SpirV &&
          fieldOf(module, "spirv.environment") == "opencl" &&
          !module.code.empty())
        return module;
    return requireModule(kernel, ModuleFormat::OpenClC);
  }

  std::unique_ptr<Program> compile(const KernelInfo &,
                                   const Module &module) override {
    return std::make_unique<OpenClProgram>(queue, module);
  }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    return std::make_unique<OpenClMemory>(queue, bytes);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    queue.enqueue("copy to the device", api.clEnqueueWriteBuffer, bufferOf(to),
                  CL_BLOCKING, offset, from.size(), from.data());
  }

  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    queue.enqueue("copy from the device", api.clEnqueueReadBuffer,
                  bufferOf(from), CL_BLOCKING, offset, to.size(), to.data());
  }

  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    queue.enqueue("copy on the device", api.clEnqueueCopyBuffer, bufferOf(from),
                  bufferOf(to), fromOffset, toOffset, bytes);
  }

  void finish() override {
    check(api.clFinish(queue.queue.get()), "finish its work");
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    queue.timed.emplace();
    try {
      work();
    } catch (...) {
      queue.timed.reset();
      throw;
    }
    auto events = std::exchange(queue.timed, std::nullopt);
    finish();
    if (!events || events->empty())
      return {};
    auto when = [&](const Owned<cl_event> &event, cl_profiling_info what) {
      return queryValue<cl_ulong>(api.clGetEventProfilingInfo, event.get(),
                                  what);
    };
    return std::chrono::nanoseconds(
        when(events->back(), CL_PROFILING_COMMAND_END) -
        when(events->front(), CL_PROFILING_COMMAND_START));
  }

private:
  const Api &api;
  Queue queue;
  bool takesSpirV;
};

} // namespace

std::unique_ptr<Device> openDevice(const Api &api, cl_device_id device) {
  return std::make_unique<OpenClDevice>(api, device);
}

} // namespace jtg::backend::opencl
