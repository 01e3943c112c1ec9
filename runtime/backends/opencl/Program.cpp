#include "runtime/backends/opencl/Program.h"

#include "runtime/backends/opencl/Modules.h"
#include "runtime/backends/opencl/Texture.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <utility>

namespace jtg::backend::opencl {
namespace {

class OpenClFunction final : public Function {
public:
  OpenClFunction(Queue &queue, cl_program program, const Entry &entry,
                 bool isForMesa)
      : queue(queue),
        kernel(create("find the entry point", ErrorKind::Compile,
                      queue.api.clReleaseKernel, queue.api.clCreateKernel,
                      program, entry.symbol.c_str())),
        isForMesa(isForMesa) {
    const Hardware &hardware = queue.hardware;
    // Asked now, because the answer grows with each local argument.
    known.staticLocalBytes =
        queryValue<cl_ulong>(queue.api.clGetKernelWorkGroupInfo, kernel.get(),
                             hardware.id, CL_KERNEL_LOCAL_MEM_SIZE);
    known.maxGroupSize = queryValue<std::size_t>(
        queue.api.clGetKernelWorkGroupInfo, kernel.get(), hardware.id,
        CL_KERNEL_WORK_GROUP_SIZE);
    promisedGroupSize = known.maxGroupSize;
    bool isMesa22 = hardware.isMesa22();
    // Mesa 22.3 lays each local array out twice, which costs a CPU no room.
    if (isMesa22 && hardware.isCpu())
      known.staticLocalBytes /= 2;
    // NVIDIA's driver 580 says 256 even of a kernel that runs in larger groups,
    // and Mesa 22.3 the width of its vectors. There the launch itself decides.
    if ((known.maxGroupSize == 256 && hardware.isNvidias()) || isMesa22)
      known.maxGroupSize =
          hardware.get<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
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
      } else if (argument.kind == Argument::Kind::Texture) {
        void *image =
            static_cast<const OpenClTexture *>(argument.memory)->handle();
        set(sizeof image, static_cast<void *>(&image));
      } else {
        set(argument.size,
            argument.kind == Argument::Kind::Value ? &argument.bits : nullptr);
      }
    }
    if (isForMesa) {
      cl_int zero = 0;
      void *watch = queue.loopWatch.get();
      set(sizeof zero, &zero);
      set(sizeof watch, static_cast<void *>(&watch));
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
  bool isForMesa;
  FunctionLimits known;
  std::size_t promisedGroupSize = 0;
  std::array<std::size_t, 3> global{};
  std::array<std::size_t, 3> local{};
};

class OpenClProgram final : public Program {
public:
  OpenClProgram(Queue &queue, const KernelInfo &kernel, const Module &module,
                Owned<cl_program> loaded, bool isNew)
      : queue(queue), module(module), program(std::move(loaded)), isNew(isNew) {
    const Api &api = queue.api;
    std::string options = buildOptions(queue.hardware, kernel, module);
    cl_int status = CL_SUCCESS;
    platform::keepingHostSignals([&] {
      status = api.clBuildProgram(program.get(), 1, &queue.hardware.id,
                                  options.c_str(), nullptr, nullptr);
    });
    if (status != CL_SUCCESS)
      check(status, "build the module", ErrorKind::Compile, log());
  }

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    return std::make_unique<OpenClFunction>(queue, program.get(), entry,
                                            isForMesa(module));
  }

  std::string log() const override {
    return queryText(queue.api.clGetProgramBuildInfo, program.get(),
                     queue.hardware.id, CL_PROGRAM_BUILD_LOG);
  }

  std::string takeBinary() override {
    if (!std::exchange(isNew, false))
      return {};
    std::string binary(queryValue<std::size_t>(queue.api.clGetProgramInfo,
                                               program.get(),
                                               CL_PROGRAM_BINARY_SIZES),
                       '\0');
    char *place = binary.data();
    check(queue.api.clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES,
                                     sizeof place, static_cast<void *>(&place),
                                     nullptr),
          "give its binary");
    return binary;
  }

private:
  Queue &queue;
  const Module &module;
  Owned<cl_program> program;
  bool isNew;
};

template <typename Create, typename... Args>
Owned<cl_program> read(const Queue &queue, Create function, Args... args) {
  return create("read the module", ErrorKind::Compile,
                queue.api.clReleaseProgram, function, queue.context.get(),
                args...);
}

} // namespace

std::unique_ptr<Program> compileModule(Queue &queue, const KernelInfo &kernel,
                                       const Module &module) {
  const char *text = textOf(module).data();
  std::size_t size = module.code.size();
  return std::make_unique<OpenClProgram>(
      queue, kernel, module,
      module.format == ModuleFormat::SpirV
          ? read(queue, queue.api.clCreateProgramWithIL, text, size)
          : read(queue, queue.api.clCreateProgramWithSource, 1U, &text, &size),
      /*isNew=*/true);
}

std::unique_ptr<Program> loadBinary(Queue &queue, const KernelInfo &kernel,
                                    const Module &module,
                                    std::string_view binary) {
  const auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  std::size_t size = binary.size();
  return std::make_unique<OpenClProgram>(
      queue, kernel, module,
      read(queue, queue.api.clCreateProgramWithBinary, 1U, &queue.hardware.id,
           &size, &bytes, nullptr),
      /*isNew=*/false);
}

} // namespace jtg::backend::opencl
