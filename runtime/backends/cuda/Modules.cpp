#include "runtime/backends/cuda/Modules.h"

#include "runtime/bundle/Dispatches.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace jtg::backend::cuda {

using Version = std::pair<int, int>;

/// The rest of the first line that starts with `name`.
static std::string directive(std::string_view ptx, std::string_view name) {
  for (std::size_t at = ptx.find(name); at != std::string_view::npos;
       at = ptx.find(name, at + 1))
    if (at == 0 || ptx[at - 1] == '\n') {
      std::string_view rest = ptx.substr(at + name.size());
      return std::string(rest.substr(0, rest.find('\n')));
    }
  return {};
}

namespace {

/// The first name like `sm_90` or `sm_90a` in a text.
struct Architecture {
  explicit Architecture(std::string_view text) {
    std::size_t at = text.find("sm_");
    if (at == std::string_view::npos)
      return;
    const char *end =
        std::from_chars(text.data() + at + 3, text.end(), capability).ptr;
    if (end != text.end() && (*end == 'a' || *end == 'f'))
      suffix = *end;
  }

  /// `a` is for one device alone. `f`, like machine code, is for the later ones
  /// of its major version.
  bool runsOn(int device, bool isMachineCode) const {
    if (suffix == "a")
      return device == capability;
    bool staysInFamily = isMachineCode || suffix == "f";
    return capability <= device &&
           (!staysInFamily || capability / 10 == device / 10);
  }

  int capability = 0;
  std::string suffix;
};

} // namespace

/// CUDA 11.x came with PTX ISA 7.x, and so on; but 12.6 brought no new ISA.
static Version newestPtx(int driverVersion) {
  int major = driverVersion / 1000;
  int minor = driverVersion % 1000 / 10;
  return {major - 4, major == 12 && minor >= 6 ? minor - 1 : minor};
}

static Error targetMismatch(std::string blocker, std::string_view what,
                            const Architecture &needed, const Target &target) {
  return Error(
      {.kind = ErrorKind::Capability,
       .blocker = std::move(blocker),
       .summary =
           concat("the ", what, " is for sm_", needed.capability, needed.suffix,
                  ", but the device is sm_", target.capability),
       .help = concat("compile with --cuda-arch sm_", target.capability)});
}

static Version versionOf(std::string_view ptx) {
  std::string text = directive(ptx, ".version");
  char *dot = nullptr;
  Version version{std::strtol(text.c_str(), &dot, 10), 0};
  if (*dot == '.')
    version.second = static_cast<int>(std::strtol(dot + 1, nullptr, 10));
  return version;
}

static std::optional<Error> refusalOf(const Module &module,
                                      const Target &target) {
  Version version = versionOf(textOf(module));
  Version newest = newestPtx(target.driverVersion);
  if (version > newest)
    return Error(
        {.kind = ErrorKind::Capability,
         .blocker = "cuda-driver-ptx-version-unsupported",
         .summary = concat("the PTX has ISA version ", version.first, ".",
                           version.second, ", but the driver reads up to ",
                           newest.first, ".", newest.second),
         .help = "update the NVIDIA driver"});
  Architecture needed(directive(textOf(module), ".target"));
  if (!needed.runsOn(target.capability, /*isMachineCode=*/false))
    return targetMismatch(needed.capability > target.capability
                              ? "cuda-ptx-target-too-new"
                              : "cuda-ptx-target-mismatch",
                          "PTX", needed, target);
  return std::nullopt;
}

const Module &chooseModule(const KernelInfo &kernel, const Target &target) {
  auto withCode = [&](ModuleFormat format) -> const Module * {
    auto found = std::ranges::find_if(kernel.modules, [&](const Module &m) {
      return m.format == format && !m.code.empty();
    });
    return found == kernel.modules.end() ? nullptr : &*found;
  };
  std::optional<Error> refusal;
  for (ModuleFormat format : {ModuleFormat::Cubin, ModuleFormat::Fatbin}) {
    const Module *binary = withCode(format);
    if (!binary)
      continue;
    // A fatbin also holds PTX.
    Architecture needed(fieldOf(*binary, "cuda.target"));
    if (needed.runsOn(target.capability, format == ModuleFormat::Cubin))
      return *binary;
    refusal = targetMismatch("cuda-binary-target-mismatch", nameOf(format),
                             needed, target);
  }
  if (refusal && !withCode(ModuleFormat::Ptx))
    throw Error(*refusal);
  requireModule(kernel, ModuleFormat::Ptx);
  // Each is for older GPUs than the one before it.
  for (const Module &module : kernel.modules) {
    if (module.format != ModuleFormat::Ptx || module.code.empty())
      continue;
    refusal = refusalOf(module, target);
    if (!refusal)
      return module;
  }
  throw Error(*refusal);
}

std::string imageFor(const Module &module, int capability) {
  constexpr int volta = 70;
  constexpr Version firstForVolta{6, 0};
  constexpr std::string_view target = "\n.target sm_";
  std::string image(textOf(module));
  if (module.format != ModuleFormat::Ptx || capability < volta ||
      versionOf(image) < firstForVolta)
    return image;
  // For PTX that is older than Volta, the driver gives up scheduling a warp's
  // threads apart, and a lock that they share may then never be released.
  if (std::size_t at = image.find(target);
      at != std::string::npos &&
      Architecture(image.substr(at, 20)).capability < volta)
    image.replace(at + target.size(), 2, concat(volta));
  return image;
}

void checkParameterCounts(const KernelInfo &kernel, const Module &ptx) {
  std::string_view text = textOf(ptx);
  for (const Entry *entry : dispatchesIn(ptx, kernel)) {
    std::size_t at = text.find(concat(".entry ", entry->symbol, "("));
    if (at == std::string_view::npos)
      continue;
    std::string_view list = text.substr(at, text.find(')', at) - at);
    std::size_t count = list.find(".param") == std::string_view::npos
                            ? 0
                            : std::ranges::count(list, ',') + 1;
    if (count != entry->slots.size())
      throw Error({.kind = ErrorKind::Bundle,
                   .blocker = "cuda-driver-argument-count-mismatch",
                   .summary = concat("the PTX of '", entry->symbol, "' takes ",
                                     count, " arguments, but the manifest has ",
                                     entry->slots.size()),
                   .help = "compile the bundle again"});
  }
}

} // namespace jtg::backend::cuda
