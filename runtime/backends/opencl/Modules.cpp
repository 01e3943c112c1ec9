#include "runtime/backends/opencl/Modules.h"

#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/support/Text.h"

namespace jtg::backend::opencl {

static void requireFeatures(std::string_view subject,
                            const std::vector<std::string_view> &missing) {
  if (!missing.empty())
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "opencl-feature-missing",
         .summary = concat(
             subject, " needs what the device lacks: ", join(missing, ", ")),
         .help = "update the driver, or use another device or back end"});
}

/// A call that is newer than its driver would crash in the loader.
void requireBasics(const Hardware &hardware) {
  std::vector<std::string_view> missing;
  std::string version = hardware.text(CL_DEVICE_VERSION);
  if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
    missing.emplace_back("OpenCL 1.2");
  if (!hardware.get<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE))
    missing.emplace_back("a compiler");
  if (!hardware.get<cl_bool>(CL_DEVICE_ENDIAN_LITTLE))
    missing.emplace_back("little-endian memory");
  if (hardware.text(CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE" &&
      !hardware.has("cles_khr_int64"))
    missing.emplace_back("64-bit integers");
  auto floats = hardware.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if (!(floats & CL_FP_ROUND_TO_NEAREST))
    missing.emplace_back("rounding to nearest");
  if (!(floats & CL_FP_INF_NAN))
    missing.emplace_back("infinities and NaN");
  requireFeatures("every kernel", missing);
}

/// Whether it can be asked to round divisions and square roots correctly.
static bool dividesExactly(const Hardware &hardware) {
  return hardware.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

static bool takesSpirV(const Hardware &hardware) {
  return hardware.api.clCreateProgramWithIL && dividesExactly(hardware) &&
         !hardware.isMesas() &&
         hardware.text(CL_DEVICE_IL_VERSION).find("SPIR-V") !=
             std::string::npos;
}

/// Whether its compiler is NVIDIA's, and takes the PTX of Pascal or later.
static bool takesPtx(const Hardware &hardware) {
  constexpr cl_device_info computeCapabilityMajor = 0x4000;
  return hardware.has("cl_nv_compiler_options") &&
         hardware.has("cl_nv_device_attribute_query") && hardware.isNvidias() &&
         hardware.get<cl_uint>(computeCapabilityMajor) >= 6;
}

/// The version of OpenCL C in which it has a fence for the whole device, or "".
static std::string_view versionWithFences(const Hardware &hardware) {
  if (hardware.text(CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 2."))
    return "CL2.0";
  if (hardware.text(CL_DEVICE_VERSION) < "OpenCL 3.")
    return "";
  constexpr cl_device_atomic_capabilities needed =
      CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_DEVICE;
  auto offered = hardware.get<cl_device_atomic_capabilities>(
      CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
  return (offered & needed) == needed ? "CL3.0" : "";
}

/// Drivers for CPUs take more than they promise.
static void requireRoomForArguments(const Hardware &hardware,
                                    const KernelInfo &kernel) {
  std::size_t bytes = 0;
  for (const Slot &slot : kernel.entries.back().slots) {
    using enum Slot::Kind;
    bool isMemory = slot.kind == Array || slot.kind == Table ||
                    slot.kind == FaultRecord || slot.kind == PrintBuffer;
    bytes += isMemory             ? 2 * sizeof(cl_ulong)
             : slot.kind == Value ? sizeOf(kernel.parameterAt(slot.index).type)
                                  : sizeof(cl_int);
  }
  if (auto most = hardware.get<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
      bytes > most && !(hardware.isCpu() && hardware.isPocls()))
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "too-many-arguments",
                 .summary = concat("the kernel's arguments take ", bytes,
                                   " bytes, but the device's limit is ", most),
                 .help = "join some arrays, or use another back end"});
}

const Module &chooseModule(const Hardware &hardware, const KernelInfo &kernel) {
  requireBasics(hardware);
  requireRoomForImages(kernel,
                       {hardware.get<cl_uint>(CL_DEVICE_MAX_READ_IMAGE_ARGS),
                        hardware.get<cl_uint>(CL_DEVICE_MAX_WRITE_IMAGE_ARGS)});
  requireRoomForArguments(hardware, kernel);
  // A bundle holds this flavour of SPIR-V only where its author asked for it.
  for (const Module &module : kernel.modules)
    if (module.format == ModuleFormat::SpirV &&
        fieldOf(module, "spirv.environment") == "opencl" &&
        !module.code.empty() && takesSpirV(hardware))
      return module;

  // Where there is no code, the first module has the reason.
  const Module &module = requireModule(
      kernel, ModuleFormat::OpenClC,
      [isMesas = hardware.isMesas()](const Module &candidate) {
        return candidate.code.empty() || isForMesa(candidate) == isMesas;
      });
  if (fieldOf(module, "opencl.fence") == "device" && !takesPtx(hardware) &&
      versionWithFences(hardware).empty())
    requireFeatures("the kernel", {"a fence that other groups see"});
  if (hardware.limitsLoops())
    requireShallowForLlvmpipe(module);
  // The modules of version 1 divide in double, or else stop the build.
  if (!dividesExactly(hardware) && !hardware.has("cl_khr_fp64") &&
      textOf(module).find("typedef double jtg_exact;") != std::string::npos)
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "opencl-feature-missing",
                 .summary = "the kernel was compiled to divide in double, "
                            "which the device lacks",
                 .help = "compile the bundle again"});
  return module;
}

std::string buildOptions(const Hardware &hardware, const KernelInfo &kernel,
                         const Module &module) {
  std::string_view fences = fieldOf(module, "opencl.fence").empty()
                                ? ""
                                : versionWithFences(hardware);
  // Warnings about generated code are of no use to its user.
  std::string options =
      fences.empty() ? "-cl-std=CL1.2 -w"
                     : concat("-cl-std=", fences, " -w -DJTG_DEVICE_FENCE");
  if (dividesExactly(hardware))
    options += " -cl-fp32-correctly-rounded-divide-sqrt -DJTG_EXACT_DIVIDE";
  if (hardware.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_FMA)
    options += " -DJTG_NATIVE_FMA";
  if (takesPtx(hardware))
    options += " -DJTG_INLINE_PTX";
  if (hardware.limitsLoops())
    options += " -DJTG_WATCH_LOOPS";
  // NVIDIA's log then has the assembler's report on registers and spills.
  if (hardware.has("cl_nv_compiler_options"))
    options += " -cl-nv-verbose";
  // A driver may refuse a whole module for one function that declares too much
  // local memory.
  auto localBytes = hardware.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  for (const Entry &entry : kernel.entries)
    if (entry.localBytes > localBytes)
      for (std::size_t i = 0; i < entry.countDispatches(); ++i)
        options += " -DJTG_WITHOUT_" + entry.dispatchAt(i).symbol;
  return options;
}

} // namespace jtg::backend::opencl
