// Loads OpenCL, names its errors and describes its devices.

#include "runtime/backends/common/DriverError.h"
#include "runtime/backends/common/Drivers.h"
#include "runtime/backends/opencl/Modules.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <sstream>

namespace jtg::backend::opencl {

Api::Api() {
  SharedLibrary library(platform::openClLibrary.file,
                        platform::openClLibrary.help);
#define JTG_LOAD(symbol) library.require(symbol, #symbol);
  JTG_OPENCL_FUNCTIONS(JTG_LOAD)
#undef JTG_LOAD
  library.find(clCreateProgramWithIL, "clCreateProgramWithIL");
}

static std::string errorName(cl_int status) {
  switch (status) {
#define JTG_NAME(name)                                                         \
  case name:                                                                   \
    return #name
    JTG_NAME(CL_DEVICE_NOT_AVAILABLE);
    JTG_NAME(CL_COMPILER_NOT_AVAILABLE);
    JTG_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    JTG_NAME(CL_OUT_OF_RESOURCES);
    JTG_NAME(CL_OUT_OF_HOST_MEMORY);
    JTG_NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
    JTG_NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED);
    JTG_NAME(CL_BUILD_PROGRAM_FAILURE);
    JTG_NAME(CL_MAP_FAILURE);
    JTG_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    JTG_NAME(CL_INVALID_VALUE);
    JTG_NAME(CL_INVALID_COMMAND_QUEUE);
    JTG_NAME(CL_INVALID_IMAGE_SIZE);
    JTG_NAME(CL_INVALID_BINARY);
    JTG_NAME(CL_INVALID_BUILD_OPTIONS);
    JTG_NAME(CL_INVALID_KERNEL_NAME);
    JTG_NAME(CL_INVALID_ARG_INDEX);
    JTG_NAME(CL_INVALID_ARG_VALUE);
    JTG_NAME(CL_INVALID_ARG_SIZE);
    JTG_NAME(CL_INVALID_KERNEL_ARGS);
    JTG_NAME(CL_INVALID_WORK_GROUP_SIZE);
    JTG_NAME(CL_INVALID_WORK_ITEM_SIZE);
    JTG_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    JTG_NAME(CL_INVALID_OPERATION);
    JTG_NAME(CL_INVALID_BUFFER_SIZE);
#undef JTG_NAME
  default:
    return concat("error ", status);
  }
}

void check(cl_int status, const char *action, ErrorKind kind,
           std::string_view log) {
  if (status == CL_SUCCESS)
    return;
  Trouble trouble = Trouble::Other;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
      status == CL_OUT_OF_HOST_MEMORY)
    trouble = Trouble::OutOfMemory;
  // A queue that was valid turns invalid only when its device fails. The last
  // is NVIDIA's code for that.
  else if (kind == ErrorKind::Execution &&
           (status == CL_DEVICE_NOT_AVAILABLE ||
            status == CL_INVALID_COMMAND_QUEUE || status == -9999))
    trouble = Trouble::DeviceLost;
  throw driverError(
      trouble,
      {.kind = kind,
       .blocker = "opencl-driver-error",
       .summary = concat("the OpenCL driver failed to ", action),
       .cause = concat(errorName(status), log.empty() ? "" : "\n", log)});
}

namespace {

class OpenClDriver final : public Driver {
public:
  OpenClDriver() {
    restrainOpenClCpuDrivers();
    platform::keepingHostSignals([this] { findDevices(); });
  }

  std::vector<DeviceInfo> devices() override {
    std::vector<DeviceInfo> found(ids.size());
    std::ranges::transform(ids, found.begin(), [&](cl_device_id id) {
      return describe({api, id});
    });
    return found;
  }

  const Module &chooseModule(std::size_t index,
                             const KernelInfo &kernel) const override {
    return opencl::chooseModule({api, ids[index]}, kernel);
  }

  std::unique_ptr<Device> open(std::size_t index) override {
    Hardware hardware{api, ids[index]};
    requireBasics(hardware);
    return openDevice(hardware);
  }

private:
  void findDevices() {
    cl_uint count = 0;
    if (api.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
      throw Error({.kind = ErrorKind::Backend,
                   .blocker = "opencl-platform-missing",
                   .summary = "no OpenCL driver is installed",
                   .help = "install your GPU's driver, or PoCL for the CPU "
                           "(pocl-opencl-icd)"});
    std::vector<cl_platform_id> platforms(count);
    check(api.clGetPlatformIDs(count, platforms.data(), nullptr),
          "list its platforms", ErrorKind::Backend);
    for (cl_platform_id platform : platforms) {
      // A platform without devices answers with an error.
      if (api.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr,
                             &count) != CL_SUCCESS)
        continue;
      ids.resize(ids.size() + count);
      check(api.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count,
                               ids.data() + ids.size() - count, nullptr),
            "list its devices", ErrorKind::Backend);
    }
  }

  static DeviceClass classOf(const Hardware &hardware) {
    if (hardware.isCpu())
      return DeviceClass::Cpu;
    if (!(hardware.get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU))
      return DeviceClass::Accelerator;
    return hardware.get<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY)
               ? DeviceClass::IntegratedGpu
               : DeviceClass::DiscreteGpu;
  }

  /// These releases repeat a load after the barrier that it came before, and
  /// send a whole group the way of its first work-item.
  static bool miscompilesBarriers(const DeviceInfo &info) {
    std::string_view version = info.driverVersion;
    version = version.substr(0, version.find_first_not_of("0123456789", 2));
    return info.deviceClass == DeviceClass::Cpu &&
           (version == "7.0" || version == "7.1");
  }

  static DeviceInfo describe(const Hardware &hardware) {
    auto narrow = [](std::size_t size) {
      return static_cast<std::uint32_t>(std::min<std::size_t>(size, INT32_MAX));
    };
    // The first three of however many dimensions it has.
    auto shape = hardware.get<std::array<std::size_t, 16>>(
        CL_DEVICE_MAX_WORK_ITEM_SIZES);

    DeviceInfo info{
        .name = hardware.text(CL_DEVICE_NAME),
        .vendor = hardware.text(CL_DEVICE_VENDOR),
        .deviceClass = classOf(hardware),
        .version = hardware.text(CL_DEVICE_VERSION),
        .driverVersion = hardware.text(CL_DRIVER_VERSION),
        .nativeHandle = reinterpret_cast<std::uintptr_t>(hardware.id),
        .computeUnits = hardware.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS),
        .clockMegahertz = hardware.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY),
        .preferredFloatVectorWidth =
            hardware.get<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT),
        .globalMemoryBytes = hardware.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
        .constantMemoryBytes =
            hardware.get<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        .localMemoryBytes = hardware.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
        .workItemDimensions =
            hardware.get<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS),
        .maxGroupSize =
            narrow(hardware.get<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
        .maxGroupShape = {narrow(shape[0]), narrow(shape[1]), narrow(shape[2])},
        // OpenCL has no query for this; these are the limits of NVIDIA's GPUs.
        .maxGroupCount = {INT32_MAX, 65535, 65535},
        .facts = {{"platform", hardware.platformName()}}};
    if (hardware.has("cl_khr_device_uuid"))
      info.uuid =
          hexadecimal(hardware.get<std::array<std::uint8_t, CL_UUID_SIZE_KHR>>(
              CL_DEVICE_UUID_KHR));
    if (hardware.has("cl_khr_fp64"))
      info.features.emplace_back("fp64");
    if (hardware.has("cl_khr_int64_base_atomics") &&
        hardware.has("cl_khr_int64_extended_atomics"))
      info.features.emplace_back("int64-atomics");
    if (hardware.get<cl_bool>(CL_DEVICE_IMAGE_SUPPORT))
      info.features.emplace_back("images");
    if (hardware.has("cl_khr_3d_image_writes"))
      info.features.emplace_back("image3d-writes");
    std::istringstream kernels(hardware.text(CL_DEVICE_BUILT_IN_KERNELS));
    for (std::string name; std::getline(kernels, name, ';');)
      info.builtInKernels.push_back(name);
    if (!(hardware.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
          CL_FP_DENORM))
      info.departures.emplace_back("flushed-subnormals");
    if (hardware.limitsLoops())
      info.facts["loopIterationLimit"] = "65535";
    if (hardware.isPocls() && miscompilesBarriers(info))
      info.departures.emplace_back("miscompiled-barriers");
    if (std::string versions = hardware.text(CL_DEVICE_IL_VERSION);
        !versions.empty())
      info.facts["ilVersions"] = versions;
    return info;
  }

  Api api;
  std::vector<cl_device_id> ids;
};

} // namespace
} // namespace jtg::backend::opencl

std::unique_ptr<jtg::backend::Driver> jtg::backend::loadOpenCl() {
  return std::make_unique<opencl::OpenClDriver>();
}
