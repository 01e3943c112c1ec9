#include "runtime/opencl/Program.h"

#include "runtime/platform/Platform.h"

#include "runtime/bundle/Text.h"
#include "runtime/opencl/Texture.h"

#include <utility>

namespace jtg::backend::opencl {
namespace {

constexpr cl_uint nvidia = 0x10DE;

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
      } else if (argument.kind == Argument::Kind::Texture) {
        void *image =
            static_cast<const OpenClTexture *>(argument.memory)->handle();
        set(sizeof image, static_cast<void *>(&image));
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

bool hasExtension(const Queue &queue, std::string_view name) {
  return queryText(queue.api.clGetDeviceInfo, queue.device,
                   CL_DEVICE_EXTENSIONS)
             .find(name) != std::string::npos;
}

/// Whether its compiler is NVIDIA's, and takes the PTX of Pascal or later.
bool takesPtx(const Queue &queue) {
  constexpr cl_device_info computeCapabilityMajor = 0x4000;
  auto ask = [&](cl_device_info what) {
    return queryValue<cl_uint>(queue.api.clGetDeviceInfo, queue.device, what);
  };
  return hasExtension(queue, "cl_nv_compiler_options") &&
         hasExtension(queue, "cl_nv_device_attribute_query") &&
         ask(CL_DEVICE_VENDOR_ID) == nvidia && ask(computeCapabilityMajor) >= 6;
}

/// The options that fit a module's source to the device. A driver may refuse a
/// whole module for one function that declares too much local memory.
std::string macrosFor(const Queue &queue, const KernelInfo &kernel) {
  std::string macros = takesPtx(queue) ? " -DJTG_INLINE_PTX" : "";
  auto localBytes = queryValue<cl_ulong>(
      queue.api.clGetDeviceInfo, queue.device, CL_DEVICE_LOCAL_MEM_SIZE);
  for (const Entry &entry : kernel.entries)
    if (entry.localBytes > localBytes)
      for (std::size_t i = 0; i < entry.countDispatches(); ++i)
        macros += " -DJTG_WITHOUT_" + entry.dispatchAt(i).symbol;
  return macros;
}

class OpenClProgram final : public Program {
public:
  OpenClProgram(Queue &queue, Owned<cl_program> loaded, bool isNew,
                const std::string &macros)
      : queue(queue), program(std::move(loaded)), isNew(isNew) {
    const Api &api = queue.api;
    // Warnings about generated code are of no use to its user.
    std::string options = "-cl-std=CL1.2 -w" + macros;
    if (dividesExactly(api, queue.device))
      options += " -cl-fp32-correctly-rounded-divide-sqrt -DJTG_EXACT_DIVIDE";
    // NVIDIA's log then has the assembler's report on registers and spills.
    if (hasExtension(queue, "cl_nv_compiler_options"))
      options += " -cl-nv-verbose";
    cl_int status = CL_SUCCESS;
    platform::keepingHostSignals([&] {
      status = api.clBuildProgram(program.get(), 1, &queue.device,
                                  options.c_str(), nullptr, nullptr);
    });
    if (status != CL_SUCCESS)
      check(status, "build the module", ErrorKind::Compile, log());
  }

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    return std::make_unique<OpenClFunction>(queue, program.get(), entry);
  }

  std::string log() const override {
    return queryText(queue.api.clGetProgramBuildInfo, program.get(),
                     queue.device, CL_PROGRAM_BUILD_LOG);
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
  Owned<cl_program> program;
  bool isNew;
};

template <typename Create, typename... Args>
std::unique_ptr<Program> load(Queue &queue, bool isNew,
                              const std::string &macros, Create function,
                              Args... args) {
  return std::make_unique<OpenClProgram>(
      queue,
      create("read the module", ErrorKind::Compile, queue.api.clReleaseProgram,
             function, queue.context.get(), args...),
      isNew, macros);
}

} // namespace

bool dividesExactly(const Api &api, cl_device_id device) {
  return queryValue<cl_device_fp_config>(api.clGetDeviceInfo, device,
                                         CL_DEVICE_SINGLE_FP_CONFIG) &
         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

std::unique_ptr<Program> compileModule(Queue &queue, const KernelInfo &kernel,
                                       const Module &module) {
  const char *text = textOf(module).data();
  std::size_t size = module.code.size();
  if (module.format == ModuleFormat::SpirV)
    return load(queue, /*isNew=*/true, "", queue.api.clCreateProgramWithIL,
                text, size);
  return load(queue, /*isNew=*/true, macrosFor(queue, kernel),
              queue.api.clCreateProgramWithSource, 1U, &text, &size);
}

std::unique_ptr<Program> loadBinary(Queue &queue, std::string_view binary) {
  const auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  std::size_t size = binary.size();
  return load(queue, /*isNew=*/false, "", queue.api.clCreateProgramWithBinary,
              1U, &queue.device, &size, &bytes, nullptr);
}

} // namespace jtg::backend::opencl
